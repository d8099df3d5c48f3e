import * as z from "zod";
import { lazy } from "../../core/lazy.js";
import { shortBranch } from "../../core/names.js";
import { defineWrite } from "../../define/define.js";
import { branch, documented, inRepo, optional, sha } from "../../define/fields.js";
import { identifier, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { revisionName } from "../common/pin-ref.js";
import { changesOrNone, commitMessage, readsFiles } from "./changes.js";
import { checkChanges } from "./clashes.js";
import { planCommit } from "./plan.js";
import { sendCommit } from "./send.js";
import { committedFiles } from "./tally.js";

const OMIT_FROM = "Leave out from to add a commit to it, or choose another name.";

const input = lazy(() =>
  z.strictObject({
    ...inRepo(),
    branch: documented(branch(), "The branch to commit to."),
    from: optional(
      revisionName(),
      "Creates the branch from this branch, tag or commit. It must not exist yet.",
      "base of a new branch",
    ),
    message: documented(commitMessage(), "The commit message."),
    expectedHead: optional(sha(), "The commit that was read: the branch's head, or that of `from`."),
    changes: documented(changesOrNone(), "What the commit does to each file, for up to 1,000 files."),
    allowEmpty: optional(z.boolean(), "`true` commits even if no file changes, and lets `changes` be empty."),
  }),
);

export const create = defineWrite({
  description: "Commit files. Prefer edits to content.",
  brief: "prefer edits",
  details:
    "The commit is atomic, and never overwrites a concurrent push. Line endings, a BOM and file modes survive. GitHub signs it, unless it sets a mode, moves a binary or large file, or swaps a file and a folder, or GraphQL is not answering. Edits and moves also need `git.read`.",
  input,
  presets: ["author"],
  destructive: true,
  tokenScopes: "Contents: write; Workflows: write to change a workflow",
  check: ({ changes, allowEmpty }) =>
    changes?.length === 0 && !allowEmpty
      ? ["changes: is empty; for a commit that changes no file, give allowEmpty"]
      : checkChanges(changes ?? []),
  permissions: {
    "git.read contents": { when: ({ changes }) => readsFiles(changes), on: "*" },
    "git.update branch": { when: ({ from }) => !from, on: ({ branch }) => shortBranch(branch) },
    "git.create branch": { when: ({ from }) => from, on: ({ branch }) => shortBranch(branch) },
  },
  plan: (input, context) => planCommit(input, context, OMIT_FROM),
  send: (payload, context) => sendCommit(context, payload, OMIT_FROM),

  render: (commit) => [
    line`Committed ${committedFiles(commit)} to ${commit.createdBranch ? "new branch " : ""}${identifier(commit.branch)}: ${commit.url}`,
    ...commit.notes.map(notice),
  ],
});
