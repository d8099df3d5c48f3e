import * as z from "zod";
import { lazy } from "../../core/lazy.js";
import { workflowFile } from "../../core/names.js";
import { countGiven, documented, inRepo, itemNumber, optional, positive } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import type { Requirements } from "../../define/operation.js";
import { revisionName } from "../common/pin-ref.js";

export const onAttempt = lazy(() => ({
  attempt: optional(positive(), "An attempt of the run, from 1. Default: the latest."),
}));

export const runId = lazy(() => documented(positive(), "The workflow run's id."));

export const onRun = lazy(() => ({
  ...inRepo(),
  run: runId(),
  ...onAttempt(),
}));

export const onCommit = lazy(() => ({
  ...inRepo(),
  pr: optional(itemNumber(), "A pull request, for its head commit."),
  ref: optional(revisionName(), "A branch, a tag or a commit SHA."),
}));

export const ON_COMMIT_PERMISSIONS: Requirements<{ pr?: number }> = {
  "gh.read pr": { when: ({ pr }) => pr !== undefined, on: ({ pr }) => pr ?? "*" },
  "workflow.read path+ref": { when: ({ pr }) => pr === undefined, on: "*" },
};

export const ON_COMMIT_TOKEN =
  "Actions: read, Checks: read, Commit statuses: read; Contents: read for required checks; Pull requests: read with `pr`";

export const workflow = lazy(() =>
  ofKind("id", z.string()).refine(
    (name) => workflowFile(name) !== undefined,
    "must be a workflow's file, such as ci.yml, not its name or id",
  ),
);

export function checkOnCommit(input: Record<string, unknown>, invalid: readonly string[]): string[] {
  return countGiven(["pr", "ref"], input, invalid) === 1 ? [] : ["pr, ref: give exactly one of these"];
}
