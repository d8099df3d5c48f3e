import * as z from "zod";
import { GitHubError, hasCode, quoted } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { shortTag } from "../../core/names.js";
import { isPlainRefName, prose } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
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
  label?: string | null;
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

export const PUBLISHES = "It publishes a release, which notifies watchers and can start release workflows.";

/** Whether GitHub refused a release's tag, or an asset's name, as taken. */
export function isAlreadyThere(error: unknown): error is GitHubError {
  return hasCode(error, "unprocessable") && /already_exists/.test(error.message);
}

export function explainRefusedRelease(error: unknown): never {
  if (isAlreadyThere(error)) {
    throw new GitHubError(
      "conflict",
      "A release with this tag exists already. Update it, or choose another tag.",
      {
        status: error.status,
      },
    );
  }
  throw error;
}

export function checkWithdrawal({ immutable, tag_name: tag }: RawRelease): void {
  if (immutable) {
    throw new GitHubError(
      "conflict",
      `The release ${quoted(tag)} is immutable, so it cannot become a draft again. It can be marked as a prerelease, and its title and notes can change.`,
    );
  }
}
