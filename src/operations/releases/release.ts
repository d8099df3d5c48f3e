import * as z from "zod";
import { GitHubError, quoted, undefinedOn } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { type Repo, shortTag } from "../../core/names.js";
import { route } from "../../core/route.js";
import { isPlainRefName, prose } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import type { Source } from "../../define/operation.js";
import type { Sighting } from "../../define/seen.js";
import { authorshipOf, type RawUser } from "../common/users.js";
import type { ReleaseAsset, ReleaseSummary, WrittenRelease } from "./types.js";

export interface RawRelease {
  id: number;
  tag_name: string;
  target_commitish: string;
  name: string | null;
  body?: string | null;
  draft: boolean;
  prerelease: boolean;
  immutable?: boolean;
  author?: RawUser | null;
  published_at: string | null;
  html_url: string;
  upload_url: string;
  assets?: RawAsset[];
}

export interface RawAsset {
  id: number;
  name: string;
  size: number;
  state?: string;
  digest?: string | null;
  browser_download_url: string;
}

/** An upload that broke off leaves an empty `starter`, which nobody can download. */
export function isUploaded({ state = "uploaded" }: RawAsset): boolean {
  return state === "uploaded";
}

export function toAsset({ name, size, browser_download_url: url }: RawAsset): ReleaseAsset {
  return { name, size, url };
}

/** To be passed through `shortTag`. */
export const tagName = lazy(() =>
  ofKind("ref", z.string()).refine((name) => isPlainRefName(shortTag(name)), "is not a valid tag name"),
);

export const MAX_NOTES_CHARACTERS = 125_000;

export const releaseNotes = lazy(() => prose(MAX_NOTES_CHARACTERS));

export function toWrittenRelease(raw: RawRelease): WrittenRelease {
  return { id: raw.id, tag: raw.tag_name, draft: raw.draft, prerelease: raw.prerelease, url: raw.html_url };
}

export function toReleaseSummary(raw: RawRelease): ReleaseSummary {
  return {
    ...toWrittenRelease(raw),
    title: raw.name || null,
    ...authorshipOf(raw.author),
    publishedAt: raw.published_at,
  };
}

/** A draft's tag can change, and its id cannot. */
export function seenRelease({
  id,
  name,
  body,
}: Pick<RawRelease, "id" | "body"> & { name?: string | null }): [title: Sighting, notes: Sighting] {
  return [
    { name: `the title of release ${id}`, text: name ?? "" },
    { name: `the text of release ${id}`, text: body ?? "" },
  ];
}

export function stageOf({ draft, prerelease }: { draft: boolean; prerelease: boolean }): string {
  if (draft) return prerelease ? "draft prerelease" : "draft";
  return prerelease ? "prerelease" : "published";
}

export interface FoundReleases {
  /** The published release with the tag, or else its drafts, of which there can be several. */
  releases: RawRelease[];
  /** The list went on past the page limit, so an older draft could have been missed. */
  isPartial?: true;
}

async function findPublished({ api, repo }: Source, tag: string): Promise<FoundReleases | undefined> {
  const path = route`/repos/${repo}/releases/tags/${tag}`;
  const published = await api.get<RawRelease>(path, { shape: "id" }).catch(undefinedOn("not_found"));
  return published?.tag_name === tag ? { releases: [published] } : undefined;
}

async function findListed({ api, repo }: Source, tag: string, maxPages: number): Promise<FoundReleases> {
  const releases: RawRelease[] = [];
  let pages = 0;
  for await (const { body, next } of api.pages<RawRelease[]>(route`/repos/${repo}/releases`, {
    shape: ["id"],
  })) {
    releases.push(...body.filter(({ tag_name }) => tag_name === tag));
    if (releases.length > 0) break;
    // GitHub itself refuses to list more than 1,000.
    if (next !== undefined && ++pages >= Math.min(maxPages, 10)) return { releases, isPartial: true };
  }
  return { releases };
}

/** GitHub finds only published releases by tag. Drafts are in the list, for a token that can push. */
export async function findReleases(source: Source, tag: string, maxPages: number): Promise<FoundReleases> {
  return (await findPublished(source, tag)) ?? findListed(source, tag, maxPages);
}

/** The same for a tag that is likely to have no published release, where both looks are needed and so go at once. */
export async function findReleasesAtOnce(
  source: Source,
  tag: string,
  maxPages: number,
): Promise<FoundReleases> {
  const listing = findListed(source, tag, maxPages);
  const [published] = await Promise.all([findPublished(source, tag), listing.catch(() => undefined)]);
  return published ?? listing;
}

export function noSuchRelease(repo: Repo, tag: string, { isPartial }: FoundReleases): GitHubError {
  const drafts = isPartial
    ? "Only the newest releases were searched for a draft."
    : "Drafts show only to a token that can push.";
  return new GitHubError(
    "not_found",
    `${repo.fullName} has no release with the tag ${quoted(tag)}. ${drafts} List the releases to see their tags.`,
    { status: 404 },
  );
}

/** The one release that a write to this tag means. Drafts can share a tag, and none of those is chosen. */
export async function findOnlyRelease(source: Source, tag: string, find = findReleases): Promise<RawRelease> {
  const found = await find(source, tag, source.limits.maxPages);
  const [release, another] = found.releases;
  if (!release) throw noSuchRelease(source.repo, tag, found);
  if (another) {
    throw new GitHubError(
      "conflict",
      `Several drafts have the tag ${quoted(tag)}, so it is unclear which to change. Ask the user to delete all but one.`,
    );
  }
  return release;
}
