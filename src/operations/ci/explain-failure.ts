import { hasCode, undefinedOn } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { type Finding, fromJob, toCheck } from "./findings.js";
import { readExcerpt } from "./job-log.js";
import { readJob } from "./runs.js";
import type { CheckFailure } from "./types.js";
import { failedSteps } from "./verdict.js";

const MOST_ANNOTATIONS = 10;

const WITHOUT_JOBS: Record<string, string> = {
  action_required: "The run waits for a maintainer's approval.",
  cancelled: "The run was cancelled outside any job.",
};
const NOT_STARTED =
  "The run failed outside any job, most often for an invalid workflow file. Only its page gives the reason.";

interface RawAnnotation {
  path: string;
  start_line: number;
  annotation_level: string | null;
  message: string | null;
}

const unlessUnreadable = undefinedOn("not_found", "forbidden");

async function readAnnotations(
  { api, repo }: Source,
  check: number,
): Promise<Pick<CheckFailure, "annotations" | "incomplete">> {
  const all = await api
    .get<RawAnnotation[]>(route`/repos/${repo}/check-runs/${check}/annotations`, {
      query: { per_page: 100 },
      shape: ["path"],
    })
    .catch(unlessUnreadable);
  const failures = (all ?? []).filter((raw) => raw.annotation_level === "failure");
  const annotations = failures
    .slice(0, MOST_ANNOTATIONS)
    .map(({ path, start_line: line, message }) => ({ path, line, message: message ?? "" }));
  const hasMore = failures.length > annotations.length || all?.length === 100;
  return {
    ...(annotations.length > 0 && { annotations }),
    ...(hasMore && { incomplete: "The check has more annotations than these." }),
  };
}

async function explainJob(
  source: Source,
  finding: Finding,
  job: number,
  budget: number,
): Promise<Partial<CheckFailure>> {
  const { steps, attempt } = finding.steps
    ? finding
    : await readJob(source, job).then(fromJob, (error) => unlessUnreadable(error) ?? finding);
  const outcome = await readExcerpt(source, job, steps, budget).then(
    (log) => ({ log }),
    (error) => {
      unlessUnreadable(error);
      const reason = hasCode(error, "forbidden")
        ? "the token cannot read it"
        : "it has expired, or the job never ran";
      return { incomplete: `No log: ${reason}.` };
    },
  );
  const names = failedSteps(steps).map(({ name }) => name);
  // A time limit, a lost runner or an unpaid bill shows only as an annotation.
  const isExplained = "log" in outcome && finding.result === "failure" && names.length > 0;
  return {
    ...(attempt && { attempt }),
    failedSteps: names,
    ...(!isExplained && (await readAnnotations(source, job))),
    ...outcome,
  };
}

/** Reads what says why a check failed. @param budget About the most tokens for a log's excerpt. */
export async function explainFailure(
  source: Source,
  finding: Finding,
  budget: number,
): Promise<CheckFailure> {
  const { job, run, check, report, result, onBase } = finding;
  const { state: _, ...outline } = toCheck(finding);
  const failure = { ...outline, ...(run && { run }), ...(onBase && { onBase }), failedSteps: [] };
  if (job) return { ...failure, ...(await explainJob(source, finding, job, budget)) };
  if (run) return { ...failure, incomplete: WITHOUT_JOBS[result] ?? NOT_STARTED };
  return { ...failure, ...(report && { report }), ...(check && (await readAnnotations(source, check))) };
}
