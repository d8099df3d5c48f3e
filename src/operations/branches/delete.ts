import * as z from "zod";
import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { shortBranch } from "../../core/names.js";
import { defineWrite } from "../../define/define.js";
import { branch, documented, inRepo } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import { plural, shortSha } from "../common/format.js";
import { type Connection, nodesOf, queryRepository } from "../common/graphql.js";
import { explainRefusedMove, moveBranch, NO_COMMIT } from "../common/move-branch.js";
import { forgetNewBranch, onceBranchIsSeen } from "../common/new-branch.js";
import { exactBranch, qualifiedBranch, type RawRef, readHead } from "../common/refs.js";
import { fateOfOthersCommits } from "./stranded.js";
import type { DeletedBranch } from "./types.js";

interface RawTip {
  oid: string;
  messageHeadline?: string;
  author?: { user: { isViewer: boolean } | null } | null;
}

interface RawBranch {
  id: string;
  defaultBranchRef: { name: string; compare: { aheadBy: number } | null } | null;
  ref: (RawRef & { target: RawTip }) | null;
  withPulls: { associatedPullRequests: Connection<{ headRefOid: string }> | null } | null;
}

const FIELDS = `id defaultBranchRef{name compare(headRef:$branch){aheadBy}}
  ref(qualifiedName:$branch){prefix name target{oid ...on Commit{messageHeadline author{user{isViewer}}}}}
  withPulls:ref(qualifiedName:$branch){associatedPullRequests(states:MERGED,last:3){nodes{headRefOid}}}`;

const LOSES_COMMITS =
  "It can discard someone else's commits, which no other branch or merged pull request was found to have.";

export const remove = defineWrite({
  description: "Delete a branch.",
  brief: "",
  details:
    "The default branch is refused, and a person is asked if someone else's commits would be lost. A push in the meantime gives `stale`, and the result has the commit that restores the branch.",
  input: () => z.strictObject({ ...inRepo(), branch: documented(branch(), "The branch's name.") }),
  destructive: true,
  tokenScopes: "Contents: write",
  permissions: { "git.delete branch": ({ branch }) => shortBranch(branch) },
  idempotent: true,

  async plan(input, context) {
    const { repo } = context;
    const name = shortBranch(input.branch);
    const read = (): Promise<RawBranch> =>
      queryRepository(context, {
        fields: FIELDS,
        variables: { branch: ["String!", qualifiedBranch(name)] },
        // A branch that is missing, or shares no history, cannot be compared. A token may not read pull requests.
        tolerate: ({ path = [] }) =>
          path[2] === "compare" || path[1] === "withPulls" || path.includes("author"),
        isSmall: true,
      });
    const { id, defaultBranchRef, ref, withPulls } = await onceBranchIsSeen(
      context,
      name,
      read,
      ({ result }) => result?.ref === null,
    );
    const head = exactBranch(ref, name)?.target;
    if (!head) throw new GitHubError("not_found", `${repo.fullName} has no branch ${quoted(name, 255)}.`);
    if (name === defaultBranchRef?.name) {
      throw invalidInput(`branch: ${quoted(name, 255)} is the default branch, which cannot be deleted`);
    }
    const mayShow = context.admit(needs.contents(repo));
    const ahead = (mayShow && defaultBranchRef?.compare?.aheadBy) || 0;
    const base = defaultBranchRef?.compare ? qualifiedBranch(defaultBranchRef.name) : undefined;
    const fate = await fateOfOthersCommits(context, {
      branch: name,
      head: head.oid,
      base,
      aheadBy: defaultBranchRef?.compare?.aheadBy,
      merged: nodesOf(withPulls?.associatedPullRequests).map(({ headRefOid }) => headRefOid),
      seemsOthers: !head.author?.user?.isViewer,
    });
    return {
      summary: `Delete the branch ${name} of ${repo.fullName} at ${shortSha(head.oid)}`,
      preview: [
        { label: "Last commit", value: mayShow ? head.messageHeadline : undefined },
        { note: "Open pull requests from or into this branch will be closed." },
      ],
      warnings: ahead > 0 ? [`The branch has ${plural(ahead, "commit")} that the default branch lacks.`] : [],
      risks: fate === "lost" ? [LOSES_COMMITS] : [],
      // That other branch may be being deleted too, on the ground that this one stays.
      ...(fate === "elsewhere" && {
        lock: `delete a branch of ${repo.fullName.toLowerCase()}`,
        isPlannedUnderLock: true,
      }),
      payload: { repositoryId: id, branch: name, before: head.oid, after: NO_COMMIT },
    };
  },

  async send(move, context): Promise<DeletedBranch> {
    await sendOrFind(
      context,
      () => moveBranch(context, move).then(() => true),
      async () => (await readHead(context, move.branch)) === undefined || undefined,
    ).catch((error: unknown) => explainRefusedMove(context, move, error));
    forgetNewBranch(context, move.branch);
    return { name: move.branch, sha: move.before };
  },

  render: ({ name, sha }) => [line`Deleted ${identifier(name)}. To restore it, create it from ${sha}.`],
});
