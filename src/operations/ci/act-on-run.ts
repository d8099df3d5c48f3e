import type { Context, Draft } from "../../define/operation.js";
import { needFor } from "../../permissions/needs.js";
import { shortSha } from "../common/format.js";
import type { WorkflowRun } from "./types.js";

/**
 * What re-running and cancelling both show and need. A fork's owner can give its branch any name, and a run that
 * GitHub starts has no workflow file, so those need the permission for every branch or file.
 */
export function aboutRun(
  { repo }: Context,
  action: "workflow.rerun" | "workflow.cancel",
  { workflow, branch, fromFork, event, sha }: WorkflowRun,
): Required<Pick<Draft<unknown>, "permissions" | "preview">> {
  return {
    permissions: [needFor(`${action} path+ref`, repo, [workflow ?? "*", (!fromFork && branch) || "*"])],
    preview: [
      { label: "Workflow", value: workflow ?? undefined },
      { label: "Started by", value: event },
      { label: "On", value: fromFork ? "a branch of a fork" : (branch ?? undefined) },
      { label: "Commit", value: shortSha(sha) },
    ],
  };
}

/** The `shape` of these writes' answer, which is `{}`. For any other, such as a proxy's, it demands a key that is absent. */
export function emptyObject(body: unknown): Record<string, never> | string {
  return Object.keys(body as object).length === 0 ? {} : "run_attempt";
}
