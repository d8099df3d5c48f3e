import {
  type Context,
  created,
  invalid,
  limitLength,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
  requireOneOf,
  type View,
} from "../http/context.js";
import { paged, sortBy } from "../http/paging.js";
import { apiUrl, encodePath, userShape, webUrl } from "../shapes/accounts.js";
import { itemUrl } from "../shapes/issues.js";
import type { Release } from "../state/release.js";
import { type AssetSeed, storedName } from "../state/release.js";
import type { Repo } from "../state/repo.js";
import { canPush, digest } from "../state/world.js";
import { requirePush } from "./access.js";
import { isRefName } from "./git-guards.js";

const untagged = (release: Release) => `untagged-${digest(release.nodeId).slice(0, 20)}`;

export const releaseUrl = (view: View, repo: Repo, release: Release) =>
  `${webUrl(view, repo)}/releases/tag/${release.draft ? untagged(release) : encodePath(release.tag)}`;

export const visibleReleases = ({ credential }: View, repo: Repo) =>
  repo.releases.filter(({ draft }) => !draft || canPush(credential, repo));

export function latestRelease(repo: Repo): Release | undefined {
  const eligible = repo.releases.filter(({ draft, prerelease }) => !draft && !prerelease);
  return eligible.find((release) => release === repo.latestRelease) ?? eligible.at(-1);
}

function assetShape(context: Context, release: Release, asset: AssetSeed) {
  const { repo, world } = context;
  const { name, content, label = "", state = "uploaded", size = content?.length ?? 1024 } = asset;
  const id = asset.id ?? world.identify("RA", asset, repo).id;
  return {
    url: `${apiUrl(context, repo)}/releases/assets/${id}`,
    id,
    node_id: `RA_${id}`,
    name,
    label,
    uploader: userShape(context, release.author),
    content_type: "application/octet-stream",
    state,
    size,
    digest: content && !world.serverVersion ? `sha256:${digest(Buffer.from(content))}` : null,
    download_count: 0,
    created_at: release.createdAt,
    updated_at: release.createdAt,
    browser_download_url: `${releaseUrl(context, repo, release).replace("/releases/tag/", "/releases/download/")}/${encodeURIComponent(name)}`,
  };
}

function assetOf(context: Context): { release: Release; asset: AssetSeed } {
  const all = context.repo.releases.flatMap((release) => release.assets.map((asset) => ({ release, asset })));
  return all.find(({ asset }) => asset.id === Number(context.param("asset_id"))) ?? notFound();
}

function releaseShape(context: Context, release: Release) {
  const { repo } = context;
  const base = apiUrl(context, repo);
  const url = `${base}/releases/${release.id}`;
  const tag = encodePath(release.tag);
  const author = userShape(context, release.author);
  return {
    url,
    assets_url: `${url}/assets`,
    upload_url: `${context.site.uploads}/repos/${repo.fullName}/releases/${release.id}/assets{?name,label}`,
    html_url: releaseUrl(context, repo, release),
    id: release.id,
    author,
    node_id: release.nodeId,
    tag_name: release.tag,
    target_commitish: release.target,
    name: release.name,
    draft: release.draft,
    immutable: release.immutable && !release.draft,
    prerelease: release.prerelease,
    created_at: release.createdAt,
    published_at: release.draft ? null : release.publishedAt,
    assets: release.assets.map((asset) => assetShape(context, release, asset)),
    tarball_url: release.draft ? null : `${base}/tarball/${tag}`,
    zipball_url: release.draft ? null : `${base}/zipball/${tag}`,
    body: release.body || null,
  };
}

function releaseOf(context: Context): Release {
  const id = Number(context.param("release_id"));
  return visibleReleases(context, context.repo).find((release) => release.id === id) ?? notFound();
}

function generateNotes(
  context: Context,
  tag: string,
  target = "HEAD",
  previous = latestRelease(context.repo)?.tag,
) {
  const { repo } = context;
  const head =
    repo.resolve(`refs/tags/${tag}`) ??
    repo.resolve(target) ??
    invalid("Release", "target_commitish", "invalid");
  const start = previous && previous !== tag ? repo.resolve(`refs/tags/${previous}`) : undefined;
  const commits = new Set(
    (start ? repo.git.between(start, head) : repo.git.history(head)).map(({ sha }) => sha),
  );
  const lines = repo.pulls
    .filter(({ mergeSha }) => commits.has(mergeSha ?? ""))
    .map((pull) => `* ${pull.title} by @${pull.author} in ${itemUrl(context, pull)}\n`);
  const link = `${webUrl(context, repo)}/${start ? `compare/${previous}...` : "commits/"}${tag}`;
  return `${lines.length ? `## What's Changed\n${lines.join("")}\n\n` : ""}**Full Changelog**: ${link}`;
}

/** Several drafts may share a tag. Only publishing claims it. */
function checkRelease(
  context: Context,
  next: Pick<Release, "tag" | "target" | "draft">,
  self?: Release,
): void {
  const { repo, body } = context;
  requireOneOf("make_latest", body.make_latest, ["true", "false", "legacy"]);
  limitLength("Release", "body", body.body, 125_000);
  if (!isRefName(next.tag)) invalid("Release", "tag_name", "custom", "tag_name is not a valid tag");
  if (repo.empty && !next.draft) invalid("Release", undefined, "custom", "Repository is empty.");
  const usable = repo.branch(next.target) || repo.git.commits.has(next.target);
  if (!usable && !repo.empty && !repo.refs.has(`refs/tags/${next.tag}`))
    invalid("Release", "target_commitish", "invalid");
  if (!next.draft && repo.releases.some((each) => each !== self && !each.draft && each.tag === next.tag)) {
    invalid("Release", "tag_name", "already_exists");
  }
}

export const releaseRoutes: Routes = {
  "GET ~/releases": (context) => {
    const releases = sortBy(
      visibleReleases(context, context.repo),
      (each) => `${each.draft} ${each.createdAt}`,
      "desc",
    );
    return paged(context, releases, (release) => releaseShape(context, release));
  },

  "GET ~/releases/latest": (context) => releaseShape(context, latestRelease(context.repo) ?? notFound()),

  "GET ~/releases/tags/{tag}": (context) => {
    const found = context.repo.releases.find(({ tag, draft }) => !draft && tag === context.param("tag"));
    return releaseShape(context, found ?? notFound());
  },

  "GET ~/releases/{release_id}": (context) => releaseShape(context, releaseOf(context)),

  "POST ~/releases": (context) => {
    const { repo, body } = context;
    requirePush(context);
    requireFields(body, "tag_name");
    const {
      tag_name: tag,
      target_commitish: target = repo.defaultBranch,
      draft = false,
      prerelease = false,
    } = body;
    checkRelease(context, { tag, target, draft });
    const notes = body.generate_release_notes ? generateNotes(context, tag, target) : undefined;
    const release = repo.addRelease({
      tag,
      target,
      draft,
      prerelease,
      name: body.name ?? (notes ? tag : null),
      body: [body.body, notes].filter(Boolean).join("\n\n"),
      author: context.login,
      latest: body.make_latest !== "false",
    });
    return created(releaseShape(context, release));
  },

  "PATCH ~/releases/{release_id}": (context) => {
    const { repo, body } = context;
    requirePush(context);
    const release = releaseOf(context);
    const { draft = release.draft, prerelease = release.prerelease, name = release.name } = body;
    // A draft that is edited without `tag_name` loses its pending tag.
    const tag = body.tag_name ?? (release.draft && draft ? untagged(release) : release.tag);
    const next = { tag, target: body.target_commitish ?? release.target, draft };
    checkRelease(context, next, release);
    if (release.immutable && !release.draft && draft)
      invalid("Release", "state", "custom", "state cannot be changed when release is immutable");
    const latest = body.make_latest ? body.make_latest !== "false" : release.draft || release.prerelease;
    Object.assign(release, next, { prerelease, name, body: body.body ?? release.body });
    if (!draft) repo.publish(release, latest);
    return releaseShape(context, release);
  },

  "GET ~/releases/{release_id}/assets": (context) => {
    const release = releaseOf(context);
    return paged(context, release.assets, (asset) => assetShape(context, release, asset));
  },

  // Only the uploads address has this route.
  "POST ~/releases/{release_id}/assets": (context) => {
    const { upload: content = notFound(), query, request } = context;
    requirePush(context);
    const release = releaseOf(context);
    const name = storedName(query.name ?? "");
    if (request.headers["transfer-encoding"] || content.length === 0) refuse(400, "Bad Content-Length");
    if (!name) invalid("ReleaseAsset", "name", "missing_field");
    if (release.immutable && !release.draft) refuse(422, "Cannot upload assets to an immutable release.");
    if (release.assets.some((asset) => asset.name === name))
      invalid("ReleaseAsset", "name", "already_exists");
    const asset = { name, label: query.label, content };
    release.assets.push(asset);
    return created(assetShape(context, release, asset));
  },

  "PATCH ~/releases/assets/{asset_id}": (context) => {
    requirePush(context);
    const { release, asset } = assetOf(context);
    const { name = asset.name, label = asset.label } = context.body;
    return assetShape(context, release, Object.assign(asset, { name: storedName(name), label }));
  },

  "DELETE ~/releases/assets/{asset_id}": (context) => {
    requirePush(context);
    const { release, asset } = assetOf(context);
    release.assets.splice(release.assets.indexOf(asset), 1);
    return new Reply(204);
  },

  // The tag stays.
  "DELETE ~/releases/{release_id}": (context) => {
    const { releases } = context.repo;
    requirePush(context);
    releases.splice(releases.indexOf(releaseOf(context)), 1);
    return new Reply(204);
  },

  "POST ~/releases/generate-notes": (context) => {
    const { tag_name: tag, target_commitish: target, previous_tag_name: previous } = context.body;
    requirePush(context);
    requireFields(context.body, "tag_name");
    return { name: tag, body: generateNotes(context, tag, target, previous) };
  },
};
