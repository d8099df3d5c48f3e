import * as z from "zod";
import { defineRead } from "../../define/define.js";
import { continued } from "../../define/fields.js";
import { itemView, restChunks, table } from "../../define/list.js";
import { line } from "../../render/line.js";
import { onRun } from "./fields.js";
import type { RawJob } from "./raw.js";
import { JOBS, jobsRoute, readRun, runHeading, toJob, toRun } from "./runs.js";
import type { WorkflowJob, WorkflowRunDetails } from "./types.js";

export const getRun = defineRead({
  description: "A workflow run and its jobs.",
  brief: "",
  input: () => z.strictObject({ ...onRun(), ...continued() }),
  presets: ["ci"],
  tokenScopes: "Actions: read",
  permissions: { "workflow.read path+ref": "*" },
  async read({ run, attempt }, context): Promise<WorkflowRunDetails> {
    const [raw, { items, ...page }] = await Promise.all([
      readRun(context, run, attempt),
      context.take<WorkflowJob>({
        reserve: 300,
        view: (job) => itemView(JOBS, job),
        chunks: (from, size) =>
          restChunks(
            context.api,
            jobsRoute(context, run, attempt),
            { from, size, shape: { jobs: ["id"] } },
            (body: { jobs: RawJob[]; total_count: number }) => ({
              items: body.jobs.map(toJob),
              total: body.total_count,
            }),
          ),
      }),
    ]);
    return { ...toRun(raw), jobs: items, ...page };
  },
  render: (run, _, page) => [!page.continued && runHeading(run), table(JOBS, run.jobs) ?? line`No jobs.`],
});
