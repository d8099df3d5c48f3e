import { route } from "../core/route.js";
import type { Sighting } from "../define/seen.js";
import { readPages } from "../operations/common/scan.js";
import { seenDiff, seenHead } from "../operations/common/seen-head.js";
import type { RawComment, RawPullItem } from "../operations/items/item.js";
import { seenBody, seenComments, seenTitle } from "../operations/items/seen.js";
import { seenRelease } from "../operations/releases/release.js";
import type { TypedPermission } from "../permissions/language.js";
import type { Verdict } from "../pipeline/authorize.js";
import type { Call } from "../pipeline/call.js";
import { repoKey } from "../pipeline/exposure.js";
import { itemAt } from "./gh-listed.js";
import { releaseNamed } from "./gh-releases.js";
import { type Lookups, repoOfNeed } from "./lookups.js";
import type { Command } from "./parse.js";
import type { Shown } from "./result.js";
import type { Effect } from "./types.js";

// What a view will show of an item or a release, so that a later edit can tell whether the agent has seen it.

/** A command that the policy lets go on. */
export interface Examined {
  call: Call;
  command: Command;
  effect: Effect;
  verdict: Verdict;
  lookups: Lookups;
  /** The text of its body or notes, from a flag or a file. */
  body?: string;
  /** We run it ourselves, so it can be given another text than the line has. */
  isRunByUs: boolean;
}

export async function commentsOf(
  { lookups }: Examined,
  need: TypedPermission,
  number: number,
): Promise<RawComment[]> {
  const source = lookups.sourceOf(repoOfNeed(need));
  const path = route`/repos/${source.repo}/issues/${number}/comments`;
  return (
    await readPages<RawComment[]>(source, path, { query: { per_page: 100 }, shape: ["id"] })
  ).bodies.flat();
}

/** GitHub is asked before gh runs, so an edit in between makes a later write stale and is never missed. */
export async function shownOfItem(examined: Examined, need: TypedPermission): Promise<Shown | undefined> {
  const { lookups, command } = examined;
  const { name, given } = command;
  const pr =
    need.pr === "*"
      ? (await lookups.pullOfBranch(need, given.operands[0] as string).catch(() => undefined))?.toString()
      : need.pr;
  if ((pr ?? need.issue) === undefined) return undefined;
  const item = await lookups.item({ ...need, pr });
  const { number } = item;
  const head = (item as Partial<RawPullItem>).head?.sha;
  const repo = repoKey(need);
  if (!name.endsWith(" view")) return { repo, sightings: seenDiff(number, head as string) };

  const fields = given.listed("json");
  const prints = (...names: string[]): boolean =>
    fields.length === 0 || names.some((one) => fields.includes(one));
  const body = prints("body") ? seenBody(number, item.body) : undefined;
  const hasComments = given.isOn("comments") || fields.includes("comments");
  const comments = hasComments ? await commentsOf(examined, need, number) : [];
  const sightings = [
    ...(prints("title") ? [seenTitle(number, item.title)] : []),
    ...(body ? [body] : []),
    ...(head && prints("headRefOid", "commits", "files") ? [seenHead(number, head)] : []),
    ...seenComments(comments.map(({ id, body }) => ({ id, body: body ?? "" }))),
  ];
  return { repo, sightings, printed: body?.name };
}

export async function releaseOf(
  { lookups }: Examined,
  need: TypedPermission,
): Promise<[Sighting, Sighting] | undefined> {
  const found = await releaseNamed(lookups.sourceOf(repoOfNeed(need)), need.release as string);
  return found && seenRelease(found);
}

export async function shownOfRelease(examined: Examined, need: TypedPermission): Promise<Shown | undefined> {
  const fields = examined.command.given.listed("json");
  const [hasTitle, hasNotes] = ["name", "body"].map((field) => fields.length === 0 || fields.includes(field));
  const found = hasTitle || hasNotes ? await releaseOf(examined, need) : undefined;
  if (!found) return undefined;
  const [title, notes] = found;
  const sightings = [...(hasTitle ? [title] : []), ...(hasNotes ? [notes] : [])];
  return { repo: repoKey(need), sightings, printed: notes.name };
}

/** The agent knows the issue or pull request that it has just opened, whose address gh prints. */
export function shownOfCreated(
  { name, given }: Command,
  body: string | undefined,
  stdout: string,
): Shown | undefined {
  const created = /^gh (?:issue|pr) create$/.test(name) ? itemAt(stdout) : undefined;
  if (!created) return undefined;
  const { repo, number } = created;
  const title = given.last("title");
  const sightings = [
    ...(title === undefined ? [] : [seenTitle(number, title)]),
    ...(body === undefined ? [] : [seenBody(number, body)]),
  ];
  return { repo, sightings };
}
