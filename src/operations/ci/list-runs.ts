import * as z from "zod";
import { shortBranch, workflowFile } from "../../core/names.js";
import { branch, inRepo, optional, paged, sha } from "../../define/fields.js";
import { defineList, restChunks } from "../../define/list.js";
import { day, facts, shortSha } from "../common/format.js";
import { resolveSha } from "../common/revision.js";
import { columnsFor, showField } from "../common/show.js";
import { workflow } from "./fields.js";
import type { RawRun } from "./raw.js";
import { failuresCell, suiteIds, withFailures } from "./run-failures.js";
import { attemptNote, branchOf, runsRoute, titleOf, toRun, workflowOf } from "./runs.js";
import type { RunRow } from "./types.js";

const MAX_FILTERED_RUNS = 1000;
const RUN_COLUMNS = { failures: { "failed jobs": failuresCell } };

function toRow(raw: RawRun): RunRow {
  const run = toRun(raw);
  suiteIds.set(run, raw.check_suite_node_id);
  return run;
}

export const listRuns = defineList({
  description: "List workflow runs, newest first.",
  brief: "",
  input: () =>
    z.strictObject({
      ...inRepo(),
      workflow: optional(workflow(), "Only runs of this workflow file, such as `ci.yml`.", "file name"),
      branch: optional(branch(), "Only runs on this branch."),
      sha: optional(sha(), "Only runs of this commit."),
      status: optional(
        z.enum(["queued", "in_progress", "waiting", "completed", "success", "failure", "cancelled"]),
        "Only runs with this status or conclusion.",
      ),
      show: showField(RUN_COLUMNS, "Further columns. `failures` is the failed jobs and their failed steps."),
      ...paged(),
    }),
  presets: ["ci"],
  tokenScopes: "Actions: read",
  permissions: { "workflow.read path+ref": "*" },
  noun: "runs",
  async *chunks({ workflow, branch, sha, status }, context, paging) {
    // GitHub's filter takes only a whole SHA in lower case, and gives an empty list for any other.
    const commit = sha && (await resolveSha(context, sha));
    const file = workflow && workflowFile(workflow);
    yield* restChunks(
      context.api,
      runsRoute(context, file),
      {
        ...paging,
        query: {
          branch: branch && shortBranch(branch),
          head_sha: commit,
          status,
          exclude_pull_requests: true,
        },
        shape: { workflow_runs: ["id"] },
      },
      ({ workflow_runs: runs, total_count: total }: { workflow_runs: RawRun[]; total_count: number }) => ({
        items: runs.map(toRow),
        total,
        incomplete:
          (branch || sha || status) && total > MAX_FILTERED_RUNS
            ? `With a filter, GitHub lists only the newest ${MAX_FILTERED_RUNS} runs.`
            : undefined,
      }),
    );
  },
  detail: async (runs, { show }, context) =>
    show?.includes("failures") ? withFailures(context, runs) : { items: runs },
  moreColumns: ({ show }) => columnsFor(RUN_COLUMNS, show),
  show: {
    columns: ["run", "workflow", "result", "branch", "commit", "event", "date", "title"],
    cells: (run: RunRow) => [
      run.id,
      workflowOf(run),
      facts(run.result, attemptNote(run.attempt)),
      branchOf(run),
      shortSha(run.sha),
      run.event,
      day(run.createdAt),
      titleOf(run),
    ],
  },
});
