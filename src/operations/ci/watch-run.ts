import * as z from "zod";
import { defineRead } from "../../define/define.js";
import { table } from "../../define/list.js";
import { notice } from "../../render/sections.js";
import { onRun } from "./fields.js";
import { poll, timeoutField } from "./poll.js";
import { JOBS, readJobs, readRun, runHeading, toJob, toRun } from "./runs.js";
import type { WatchedRun } from "./types.js";
import { isOpen } from "./verdict.js";

const MOST_JOBS_SHOWN = 20;

export const watchRun = defineRead({
  description: "Wait for a workflow run to end.",
  brief: "",
  details:
    "Polls at growing intervals, which costs quota only when the run has changed. If the time runs out, the result has `finished: false`.",
  input: () => z.strictObject({ ...onRun(), ...timeoutField() }),
  presets: ["ci"],
  tokenScopes: "Actions: read",
  permissions: { "workflow.read path+ref": "*" },
  async read({ run, attempt, timeoutMs }, context): Promise<WatchedRun> {
    const raw = await poll(
      () => readRun(context, run, attempt),
      ({ status }) => status === "completed",
      { timeoutMs, signal: context.signal },
    );
    const found = toRun(raw);
    const { jobs, ...rest } =
      found.state === "passing" ? { jobs: [] } : await readJobs(context, run, attempt);
    const open = jobs.map(toJob).filter(isOpen);
    return { ...found, finished: raw.status === "completed", jobs: open, ...rest };
  },
  render: (run) => [
    runHeading(run),
    table(JOBS, run.jobs.toSorted((a, b) => a.state.localeCompare(b.state)).slice(0, MOST_JOBS_SHOWN)),
    run.jobs.length > MOST_JOBS_SHOWN &&
      notice(`${run.jobs.length} jobs failed or have yet to end; the run lists all.`),
    notice(run.incomplete),
    !run.finished && notice("Still running. Call again to keep waiting."),
  ],
});
