import { isFullSha, shortBranch } from "../../core/names.js";
import type { Source } from "../../define/operation.js";
import { queryRepository, stringVariables } from "../common/graphql.js";
import { exactRef, qualifiedBranch, type RawRef, readRef } from "../common/refs.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { findReleasesByRest } from "./find.js";
import { findLatest } from "./latest.js";
import { commitOfTarget, type LocatedTag, locateTag, placeTag } from "./tag.js";

interface NewRelease {
  tag: string;
  target?: string;
  /** Where `target` was when a person was asked. */
  shownCommit?: string;
  previousTag?: string;
  /** Whether it matters which release is the latest. */
  asksLatest: boolean;
}

/** What the plan of a new release rests on. */
interface Survey {
  /** A release or a draft has the tag. */
  isTaken: boolean;
  /** Only the newest releases were searched for a draft. */
  isPartial?: true;
  place: LocatedTag;
  latestTag?: string;
  /** Whether `previousTag` exists. */
  hasPreviousTag: boolean;
}

interface TargetNode {
  __typename: string;
  oid: string;
  /** Of an annotated tag. */
  target?: TargetNode;
}

type RefNode = (RawRef & { target: TargetNode }) | null;

interface SurveyNode extends Partial<Record<"tagged" | "branch" | "previous" | "defaultBranchRef", RefNode>> {
  release: { tagName: string } | null;
  latestRelease: { tagName: string } | null;
}

const REF = "{prefix name target{__typename oid ...on Tag{target{__typename oid}}}}";

/** Takes one request, unless the target is no branch. Undefined leaves an unusual case, or an error, to REST. */
async function querySurvey(
  source: Source,
  { tag, target, shownCommit, previousTag }: NewRelease,
): Promise<Survey | undefined> {
  const refs = {
    tagged: `refs/tags/${tag}`,
    branch: target === undefined || isFullSha(target) ? undefined : qualifiedBranch(shortBranch(target)),
    previous: previousTag && `refs/tags/${previousTag}`,
  };
  const asked = Object.entries(refs).filter(([, name]) => name);
  const node = await queryRepository<SurveyNode>(source, {
    // Unlike REST, this finds a draft by the tag that it will have.
    fields: `release(tagName:$tag){tagName} latestRelease{tagName} defaultBranchRef${REF}
${asked.map(([alias]) => `${alias}:ref(qualifiedName:$${alias})${REF}`).join(" ")}`,
    variables: stringVariables({ tag, ...Object.fromEntries(asked) }),
  }).catch(unlessShortcutFails);
  if (!node?.defaultBranchRef || (node.release && node.release.tagName !== tag)) return undefined;

  const targetOf = (alias: keyof typeof refs): TargetNode | undefined =>
    exactRef(node[alias], refs[alias])?.target;
  const tagged = targetOf("tagged")?.target ?? targetOf("tagged");
  // A tag of a tag is rare, and REST follows it.
  if (tagged?.__typename === "Tag") return undefined;
  const head = shownCommit ?? (target === undefined ? node.defaultBranchRef.target : targetOf("branch"))?.oid;
  const targeted = head ? { commit: head, isBranch: true } : await commitOfTarget(source, target);
  return {
    isTaken: node.release !== null,
    place: placeTag(source.repo, tag, tagged?.oid, targeted),
    latestTag: node.latestRelease?.tagName,
    hasPreviousTag: targetOf("previous") !== undefined,
  };
}

async function getSurvey(
  source: Source,
  { tag, target, shownCommit, previousTag, asksLatest }: NewRelease,
): Promise<Survey> {
  const [{ releases, isPartial }, place, latest, previous] = await Promise.all([
    findReleasesByRest(source, tag, { expectsDraft: true }),
    locateTag(source, tag, target, shownCommit),
    asksLatest ? findLatest(source) : undefined,
    previousTag && readRef(source, `tags/${previousTag}`),
  ]);
  return {
    isTaken: releases.length > 0,
    isPartial,
    place,
    latestTag: latest?.tag_name,
    hasPreviousTag: Boolean(previous),
  };
}

export async function surveyRelease(source: Source, release: NewRelease): Promise<Survey> {
  return (await querySurvey(source, release)) ?? getSurvey(source, release);
}
