import { GitHubError, quoted } from "../core/errors.js";
import { firstFew } from "../core/wording.js";
import type { Source } from "../define/operation.js";
import { surveyPull } from "../operations/ci/survey.js";
import type { ChecksVerdict } from "../operations/ci/types.js";
import { isOpen } from "../operations/ci/verdict.js";
import { shortSha } from "../operations/common/format.js";
import { line } from "../render/line.js";
import type { Afterword } from "./types.js";

// gh lists only the checks that have reported. It sees neither a required one that never started, nor a run without
// jobs, nor that the pull request lags behind a push.

export const STATUS_IS_NO_VERDICT =
  "This counts only the checks that have reported. For a verdict, run gh pr checks.";

const MOST_NAMED = 5;
/** The exit codes that `gh pr checks` itself gives for these. */
const EXIT_CODES: Partial<Record<ChecksVerdict, number>> = { failing: 1, pending: 8 };

/**
 * The verdict that the operations give, to stand above gh's list.
 * @param exitsByVerdict The command's exit code claims that all checks have passed.
 */
export async function verdictAfter(
  source: Source,
  findNumber: () => Promise<number>,
  exitsByVerdict: boolean,
): Promise<Afterword> {
  try {
    const { sha, verdict, findings, notes, incomplete } = await surveyPull(source, await findNumber(), {
      triesGraphql: true,
    });
    const named = firstFew(
      findings.filter(isOpen),
      MOST_NAMED,
      ({ name, result }) => `${quoted(name)} (${result})`,
    );
    const head = `The verdict${sha ? ` at ${shortSha(sha)}` : ""} is ${verdict}${named && `: ${named}`}.`;
    return {
      notes: [line`${head}`.print(), ...notes, ...(incomplete ? [incomplete] : [])],
      exitCode: exitsByVerdict ? EXIT_CODES[verdict] : undefined,
    };
  } catch (error) {
    if (!(error instanceof GitHubError) || error.code === "aborted") throw error;
    return { notes: [`No verdict could be read (${error.code}), so a required check may be missing here.`] };
  }
}
