import * as z from "zod";
import { hasCode } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { inRepo, optional } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { aboutRun, emptyObject } from "./act-on-run.js";
import { runId } from "./fields.js";
import { readRun, toRun } from "./runs.js";

/** A workflow run that was told to stop. */
export interface CancelledRun {
  run: number;
  /** While `cancelling`, its jobs take a moment to stop. An `ended` run had stopped before. */
  status: "cancelling" | "ended";
  url: string;
}

type Status = CancelledRun["status"];

async function findEnd(context: SendContext, run: number): Promise<Status | undefined> {
  const { status, conclusion } = await readRun(context, run);
  if (status !== "completed") return undefined;
  return conclusion === "cancelled" ? "cancelling" : "ended";
}

export const cancel = defineWrite({
  description: "Cancel a workflow run.",
  brief: "",
  details: "If the run has ended, nothing is sent.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      run: runId(),
      force: optional(
        z.boolean(),
        "Also stops the jobs that go on after a cancel, such as those with `always()`.",
      ),
    }),
  presets: ["ci"],
  tokenScopes: "Actions: write",
  destructive: true,
  idempotent: true,
  permissions: { "workflow.read path+ref": "*", "workflow.cancel path+ref": "planned" },

  async plan({ run: id, force = false }, context) {
    const raw = await readRun(context, id);
    const run = toRun(raw);
    return {
      summary: `${force ? "Force-cancel" : "Cancel"} run ${id} in ${context.repo.fullName}`,
      ...aboutRun(context, "workflow.cancel", run),
      warnings: force ? ["Its clean-up steps do not run."] : [],
      payload: { run: id, force, attempt: run.attempt, hasEnded: raw.status === "completed", url: run.url },
      floating: ["hasEnded"],
    };
  },

  async send({ run, force, hasEnded, url }, context): Promise<CancelledRun> {
    if (hasEnded) return { run, status: "ended", url };
    const path = route`/repos/${context.repo}/actions/runs/${run}/${force ? "force-cancel" : "cancel"}`;
    const status = await sendOrFind<Status>(
      context,
      () => context.api.write("POST", path, undefined, { shape: emptyObject }).then(() => "cancelling"),
      () => findEnd(context, run),
    ).catch(async (error: unknown): Promise<Status> => {
      if (hasCode(error, "conflict") && (await findEnd(context, run))) return "ended";
      throw error;
    });
    return { run, status, url };
  },

  render: ({ run, status, url }) => [
    status === "ended" ? line`Run ${run} had already ended: ${url}` : line`Cancelling run ${run}: ${url}`,
  ],
});
