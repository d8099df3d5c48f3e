import * as z from "zod";
import { undefinedOn } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { route } from "../../core/route.js";
import { optional } from "../../define/fields.js";
import type { Source } from "../../define/operation.js";
import type { RawRelease } from "./release.js";

export const asLatest = lazy(() => ({
  latest: optional(
    z.boolean(),
    "Whether it becomes the latest release. Default: on publishing, unless the latest has a higher version.",
  ),
}));

export const NEVER_LATEST = "latest: a draft or a prerelease cannot be the latest release";

/** A package's name, its numbers and what follows, as in `cli-v1.2.0-rc.1`. Calendar versions fit too. */
function parseVersion(tag: string): { name: string; numbers: number[]; isPreview: boolean } | undefined {
  const match = /v?(\d+(?:\.\d+)+)/i.exec(tag) ?? /v?(\d+(?:[-_]\d+)*)$/i.exec(tag);
  if (!match) return undefined;
  return {
    name: tag.slice(0, match.index).toLowerCase(),
    numbers: (match[1] ?? "").split(/\D/).map(Number),
    isPreview: /^[-.]?(?:alpha|beta|rc|pre|dev)/i.test(tag.slice(match.index + match[0].length)),
  };
}

/** False where the tags cannot be compared, as for two packages of one repository. */
function isLower(tag: string, other: string): boolean {
  const [own, theirs] = [parseVersion(tag), parseVersion(other)];
  if (!own || !theirs || own.name !== theirs.name) return false;
  for (let index = 0; index < Math.max(own.numbers.length, theirs.numbers.length); index++) {
    const difference = (own.numbers[index] ?? 0) - (theirs.numbers[index] ?? 0);
    if (difference !== 0) return difference < 0;
  }
  return own.isPreview && !theirs.isPreview;
}

export function findLatest({ api, repo }: Source): Promise<RawRelease | undefined> {
  return api
    .get<RawRelease>(route`/repos/${repo}/releases/latest`, { shape: "id" })
    .catch(undefinedOn("not_found"));
}

/** What is sent about Latest, and what the preview says of it. */
interface LatestPlan {
  /** Absent where GitHub's default, which is to take Latest, is right. */
  make_latest?: "true" | "false";
  note: string;
}

/** For a release that is published in full. Left to itself, GitHub gives Latest even to a backport. */
export function decideLatest(
  tag: string,
  wanted: boolean | undefined,
  latestTag: string | undefined,
): LatestPlan {
  const becomes = "It becomes the latest release.";
  if (wanted) return { make_latest: "true", note: becomes };
  if (wanted === false) return { make_latest: "false", note: "It is not marked as the latest release." };
  return latestTag && isLower(tag, latestTag)
    ? { make_latest: "false", note: "The latest release has a higher version, and stays the latest." }
    : { note: becomes };
}

/** The same, after asking GitHub for the latest release if that matters. */
export async function planLatest(
  source: Source,
  tag: string,
  wanted: boolean | undefined,
): Promise<LatestPlan> {
  return decideLatest(tag, wanted, wanted === undefined ? (await findLatest(source))?.tag_name : undefined);
}
