import { isFullSha, shortBranch } from "../../core/names.js";
import type { Source } from "../../define/operation.js";
import { queryRepository } from "../common/graphql.js";
import { qualifiedBranch, type RawRef, readRef } from "../common/refs.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { findLatest } from "./latest.js";
import { findReleasesAtOnce } from "./release.js";
import { commitOfTarget, type LocatedTag, locateTag, placeTag } from "./tag.js";

export interface NewRelease {
  tag: string;
  target?: string;
  /** Where `target` was when a person was asked. */
  shown?: string;
  previousTag?: string;
  /** Whether it matters which release is the latest. */
  asksLatest: boolean;
}

/** What the plan of a new release rests on. */
export interface Survey {
  /** A release or a draft has the tag. */
  isTaken: boolean;
  /** Only the newest releases were searched for a draft. */
  isPartial?: true;
  place: LocatedTag;
  latestTag?: string;
  hasPrevious: boolean;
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

/** One request as a rule. Undefined where REST must answer, or has the words for what is wrong. */
async function querySurvey(
  source: Source,
  { tag, target, shown, previousTag }: NewRelease,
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
    variables: Object.fromEntries(
      [["tag", tag], ...asked].map(([alias, name]) => [alias, ["String!", name]]),
    ),
  }).catch(unlessShortcutFails);
  if (!node?.defaultBranchRef || (node.release && node.release.tagName !== tag)) return undefined;

  // GraphQL tries other prefixes for a name that it cannot find.
  const targetOf = (alias: keyof typeof refs): TargetNode | undefined => {
    const ref = node[alias];
    return ref && ref.prefix + ref.name === refs[alias] ? ref.target : undefined;
  };
  const tagged = targetOf("tagged")?.target ?? targetOf("tagged");
  if (tagged?.__typename === "Tag") return undefined;
  const head = shown ?? (target === undefined ? node.defaultBranchRef.target : targetOf("branch"))?.oid;
  const targeted = head ? { commit: head, isBranch: true } : await commitOfTarget(source, target);
  return {
    isTaken: node.release !== null,
    place: placeTag(source.repo, tag, tagged?.oid, targeted),
    latestTag: node.latestRelease?.tagName,
    hasPrevious: targetOf("previous") !== undefined,
  };
}

async function getSurvey(
  source: Source,
  { tag, target, shown, previousTag, asksLatest }: NewRelease,
): Promise<Survey> {
  const [{ releases, isPartial }, place, latest, previous] = await Promise.all([
    findReleasesAtOnce(source, tag, source.limits.maxPages),
    locateTag(source, tag, target, shown),
    asksLatest ? findLatest(source) : undefined,
    previousTag && readRef(source, `tags/${previousTag}`),
  ]);
  return {
    isTaken: releases.length > 0,
    isPartial,
    place,
    latestTag: latest?.tag_name,
    hasPrevious: Boolean(previous),
  };
}

export async function surveyRelease(source: Source, release: NewRelease): Promise<Survey> {
  return (await querySurvey(source, release)) ?? getSurvey(source, release);
}
