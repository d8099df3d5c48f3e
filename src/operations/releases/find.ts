import { GitHubError, quoted, undefinedOn } from "../../core/errors.js";
import type { Repo } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { queryRepository } from "../common/graphql.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import type { RawRelease } from "./release.js";

interface FoundReleases {
  /** The published release with the tag, or else its drafts, of which there can be several. */
  releases: RawRelease[];
  /** The list went on past the page limit, so an older draft could have been missed. */
  isPartial?: true;
}

interface Looking {
  maxPages?: number;
  /** The list is then read beside the look for a published release, and not after it. */
  expectsDraft?: boolean;
}

/** GitHub refuses to list more than 1,000 releases. */
const MOST_PAGES = 10;

async function findPublished({ api, repo }: Source, tag: string): Promise<RawRelease | undefined> {
  const path = route`/repos/${repo}/releases/tags/${tag}`;
  const published = await api.get<RawRelease>(path, { shape: "id" }).catch(undefinedOn("not_found"));
  return published?.tag_name === tag ? published : undefined;
}

/** @param published Ends the search once it has a release. */
async function findListed(
  { api, repo }: Source,
  tag: string,
  maxPages: number,
  published: Promise<RawRelease | undefined>,
): Promise<FoundReleases> {
  let pages = 0;
  for await (const { body, next } of api.pages<RawRelease[]>(route`/repos/${repo}/releases`, {
    shape: ["id"],
  })) {
    const releases = body.filter(({ tag_name }) => tag_name === tag);
    if (releases.length > 0 || (await published)) return { releases };
    if (next !== undefined && ++pages >= Math.min(maxPages, MOST_PAGES)) return { releases, isPartial: true };
  }
  return { releases: [] };
}

/** REST finds only published releases by tag. Drafts are in the list, for a token that can push. */
export async function findReleasesByRest(
  source: Source,
  tag: string,
  { maxPages = source.limits.maxPages, expectsDraft }: Looking,
): Promise<FoundReleases> {
  const looking = findPublished(source, tag);
  const list = (): Promise<FoundReleases> => findListed(source, tag, maxPages, looking);
  const listing = expectsDraft ? list() : undefined;
  // A failure of the list matters only if there is no published release.
  const [published] = await Promise.all([looking, listing?.catch(() => undefined)]);
  return published ? { releases: [published] } : (listing ?? list());
}

/** GraphQL finds a draft by its tag, but only one of several. Undefined if it does not answer. */
async function queryRelease(source: Source, tag: string): Promise<FoundReleases | undefined> {
  const found = await queryRepository<{ release: { databaseId: number } | null }>(source, {
    fields: "release(tagName:$tag){databaseId}",
    variables: { tag: ["String!", tag] },
    isOptional: true,
  }).catch(unlessShortcutFails);
  if (!found?.release) return found && { releases: [] };
  const release = await source.api
    .get<RawRelease>(route`/repos/${source.repo}/releases/${found.release.databaseId}`, { shape: "id" })
    .catch(undefinedOn("not_found"));
  return { releases: release?.tag_name === tag ? [release] : [] };
}

/** REST's list lags behind a draft that was just made, and ends at the page limit, so GraphQL has the last word. */
export async function findReleases(
  source: Source,
  tag: string,
  looking: Looking = {},
): Promise<FoundReleases> {
  const found = await findReleasesByRest(source, tag, looking);
  return found.releases.length > 0 ? found : ((await queryRelease(source, tag)) ?? found);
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
export async function findOnlyRelease(source: Source, tag: string, looking?: Looking): Promise<RawRelease> {
  const found = await findReleases(source, tag, looking);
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
