import { GitHubError, hasCode, quoted } from "../../core/errors.js";
import { isFullSha, type Repo, shortBranch } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Context, Source } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import type { PreviewPart } from "../../render/preview.js";
import { pathsOfCommit } from "../common/brought-paths.js";
import { type RawPointer, readHead, readRef } from "../common/refs.js";
import { emptyRepository, isEmptyRepository } from "../common/revision.js";

/** Where a release's tag is, or will be. */
interface TagPlace {
  exists: boolean;
  commit: string;
}

/** The same, with how it relates to the target that was asked for. */
export interface LocatedTag extends TagPlace {
  isAtTarget: boolean;
  targetIsBranch: boolean;
}

/** What a release's `target` names. It has no commit if there is no such thing. */
interface Targeted {
  commit?: string;
  isBranch: boolean;
}

async function commitOfTag(context: Source, tag: string): Promise<string | undefined> {
  const { api, repo } = context;
  let pointer = await readRef(context, `tags/${tag}`);
  // An annotated tag is an object of its own, and can point at another.
  for (let depth = 0; pointer?.object.type === "tag" && depth < 5; depth++) {
    pointer = await api.get<RawPointer>(route`/repos/${repo}/git/tags/${pointer.object.sha}`, {
      shape: "object",
    });
  }
  return pointer?.object.sha;
}

/** A branch goes before a tag of the same name, as it does when GitHub creates the tag. */
export async function commitOfTarget(context: Source, target: string | undefined): Promise<Targeted> {
  const mayBeBranch = target !== undefined && !isFullSha(target);
  const head = mayBeBranch ? await readHead(context, shortBranch(target)) : undefined;
  if (head) return { commit: head, isBranch: true };
  try {
    const query = { sha: target, per_page: 1 };
    const [first] = await context.api.get<{ sha: string }[]>(route`/repos/${context.repo}/commits`, {
      query,
      shape: ["sha"],
    });
    return { commit: first?.sha, isBranch: target === undefined };
  } catch (error) {
    if (!hasCode(error, "not_found", "unprocessable") || target === undefined) throw error;
    return { isBranch: false };
  }
}

/**
 * The tag's own commit if it exists, and the commit of `target`, by default the head of the default branch.
 * @param shown Where `target` was when a person was asked.
 */
export async function locateTag(
  context: Source,
  tag: string,
  target: string | undefined,
  shown?: string,
): Promise<LocatedTag> {
  const [tagged, targeted] = await Promise.all([
    commitOfTag(context, tag),
    shown ? { commit: shown, isBranch: true } : commitOfTarget(context, target),
  ]).catch((error: unknown) => {
    throw isEmptyRepository(error) ? emptyRepository(context.repo) : error;
  });
  return placeTag(context.repo, tag, tagged, targeted);
}

/** @param tagged The tag's commit, if it exists. */
export function placeTag(
  repo: Repo,
  tag: string,
  tagged: string | undefined,
  targeted: Targeted,
): LocatedTag {
  const commit = tagged ?? targeted.commit;
  if (commit === undefined) {
    throw new GitHubError(
      "not_found",
      `The release's target is no branch or commit of ${repo.fullName}, so the tag ${quoted(tag)} cannot be created.`,
    );
  }
  return {
    exists: tagged !== undefined,
    commit,
    isAtTarget: commit === targeted.commit,
    targetIsBranch: targeted.isBranch,
  };
}

/** What creating the tag brings in. A draft counts too, since publishing it later cannot change its target. */
export async function pathsOfTag(
  source: Source,
  { exists, commit, targetIsBranch }: TagPlace & { targetIsBranch: boolean },
): Promise<string[]> {
  return exists || targetIsBranch ? [] : pathsOfCommit(source, commit);
}

/** @param target How the person knows the commit, such as "the default branch". */
export function previewTag(
  context: Context,
  { exists, commit }: TagPlace,
  { target, isDraft }: { target: string; isDraft: boolean },
): PreviewPart[] {
  const when = isDraft ? " when the draft is published" : "";
  if (!context.admit(needs.contents(context.repo))) {
    return [
      { note: `Unless the tag exists, it will be created${when}, at the commit where ${target} is now.` },
    ];
  }
  return [
    {
      note: exists
        ? "The tag exists, and stays where it is."
        : `The tag will be created${when}, from ${target}.`,
    },
    { label: "Commit", value: commit },
  ];
}
