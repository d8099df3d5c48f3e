import * as z from "zod";
import { defineRead } from "../../define/define.js";
import { optional, text } from "../../define/fields.js";
import { table } from "../../define/list.js";
import { notice } from "../../render/sections.js";
import { checkOnCommit, ON_COMMIT_PERMISSIONS, ON_COMMIT_TOKEN, onCommit } from "./fields.js";
import { toCheck } from "./findings.js";
import { type Survey, toChecksOutcome } from "./judge.js";
import { poll, timeoutField } from "./poll.js";
import { surveyCommit } from "./survey-ref.js";
import type { AwaitedChecks } from "./types.js";
import { CHECKS, isOpen, mostPressingFirst, verdictView } from "./verdict.js";

/** CI takes a moment to start after a push, so its absence is believed only after this long. */
const START_MS = 30_000;
/** The same where something is known to stop workflows, since a service outside Actions may still report. */
const START_WHEN_STOPPED_MS = 8000;
const MOST_CHECKS_SHOWN = 20;

/** Whether more waiting could not change the verdict. */
function isSettled({ verdict, findings, isStopped, lagsAt }: Survey, waitedMs: number): boolean {
  if (verdict === "failing" || verdict === "passing") return true;
  const pending = findings.filter(isOpen);
  if (lagsAt || pending.some(({ result }) => result !== "expected")) return false;
  if (isStopped) return waitedMs >= START_WHEN_STOPPED_MS;
  return pending.length === 0 && (findings.length > 0 || waitedMs >= START_MS);
}

export const wait = defineRead({
  description: "Wait for the verdict on a pr or ref.",
  brief: "",
  details:
    "It ends at the first failure, or once all checks, the required ones included, have passed. It follows a new push. Polling costs quota only when something has changed. If the time runs out, the result has `finished: false`.",
  input: () =>
    z.strictObject({
      ...onCommit(),
      ignore: optional(
        z.array(text(500)).max(100),
        "The names of checks not to wait for, such as the job that makes this call.",
        "check names",
      ),
      ...timeoutField(),
    }),
  presets: ["ci"],
  tokenScopes: ON_COMMIT_TOKEN,
  check: checkOnCommit,
  permissions: ON_COMMIT_PERMISSIONS,
  async read({ ignore, timeoutMs, ...target }, context): Promise<AwaitedChecks> {
    let seen: { sha: string | null; at: number } | undefined;
    const { survey, finished } = await poll(
      async () => {
        const survey = await surveyCommit(context, target, {
          ignore,
          explainsAbsence: true,
          isPolling: true,
        });
        if (seen?.sha !== survey.sha) seen = { sha: survey.sha, at: Date.now() };
        return { survey, finished: isSettled(survey, Date.now() - seen.at) };
      },
      (reading) => reading.finished,
      { timeoutMs, signal: context.signal },
    );
    return {
      ...toChecksOutcome(survey),
      finished,
      checks: mostPressingFirst(survey.findings.filter(isOpen).map(toCheck)),
    };
  },
  render: (found) => [
    ...verdictView(found),
    table(CHECKS, found.checks.slice(0, MOST_CHECKS_SHOWN)),
    found.checks.length > MOST_CHECKS_SHOWN && notice(`These are the first ${MOST_CHECKS_SHOWN} checks.`),
    notice(found.incomplete),
    !found.finished && notice("Not settled yet. Call again to keep waiting."),
  ],
});
