import * as z from "zod";
import { GitHubError } from "../../core/errors.js";
import { shortTag } from "../../core/names.js";
import { defineRead } from "../../define/define.js";
import { continued, inRepo, optional, unfoldable } from "../../define/fields.js";
import { type Table, table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { STOP_ADVICE, spell } from "../../permissions/language.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { byline } from "../common/authors.js";
import { day, facts, plural } from "../common/format.js";
import { findReleases, noSuchRelease } from "./find.js";
import { findLatest } from "./latest.js";
import {
  isUploaded,
  type RawRelease,
  seenRelease,
  stageOf,
  tagName,
  toAsset,
  toReleaseSummary,
} from "./release.js";
import type { Release, ReleaseAsset } from "./types.js";

const assetTable: Table<ReleaseAsset> = {
  columns: ["asset", "bytes"],
  cells: ({ name, size }) => [identifier(name), size],
};

async function readLatest(context: Context): Promise<[RawRelease]> {
  const latest = await findLatest(context);
  if (latest) return [latest];
  throw new GitHubError(
    "not_found",
    `${context.repo.fullName} has no latest release, or the token cannot see the repository. Drafts and prereleases do not count: list the releases to see those.`,
    { status: 404 },
  );
}

async function readByTag(context: Context, tag: string): Promise<[RawRelease, ...RawRelease[]]> {
  const found = await findReleases(context, tag);
  const [first, ...others] = found.releases;
  if (!first) throw noSuchRelease(context.repo, tag, found);
  return [first, ...others];
}

export const get = defineRead({
  description: "Get a release's notes and assets; the latest without tag.",
  brief: "or latest",
  details: "It finds drafts too, for a token that can push.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      tag: optional(tagName(), "The release's tag. Default: the release that GitHub marks as latest."),
      ...unfoldable(),
      ...continued(),
    }),
  presets: ["release"],
  tokenScopes: "Contents: read",
  filters: true,
  permissions: { "gh.read release": ({ tag = "*" }) => shortTag(tag) },

  async read({ tag }, context): Promise<Release> {
    const [raw, ...others] = await (tag ? readByTag(context, shortTag(tag)) : readLatest(context));
    if (!context.admit(needs.release("read", context.repo, raw.tag_name))) {
      // Naming the tag would tell what the policy hides.
      throw new GitHubError(
        "permission_denied",
        `The policy denies reading the latest release. ${STOP_ADVICE}`,
        {
          permissions: [spell(needs.release("read", context.repo, "*"))],
          grantable: false,
        },
      );
    }
    context.seen.show(...seenRelease(raw));
    return {
      ...toReleaseSummary(raw),
      body: raw.body ?? "",
      target: raw.target_commitish,
      assets: (raw.assets ?? []).filter(isUploaded).map(toAsset),
      ...(others.length > 0 && { otherDrafts: others.length }),
    };
  },

  render: (release) => [
    line`# ${identifier(release.tag)}${release.title && release.title !== release.tag ? line`: ${release.title}` : ""}`,
    facts(
      `${stageOf(release)} ${day(release.publishedAt)}`.trim(),
      line`by ${byline(release)}`,
      release.draft && line`target: ${identifier(release.target)}`,
      identifier(release.url),
    ),
    notice(release.otherDrafts ? `This tag has ${plural(release.otherDrafts, "other draft")}.` : undefined),
    // It takes write access to make a release, so its text is never an outsider's.
    { body: release.body, isByBot: release.isBot, shows: seenRelease(release)[1].name },
    table(assetTable, release.assets),
  ],
});
