import { quoted } from "../../core/errors.js";
import { type Repo, sameName } from "../../core/names.js";
import { type Line, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { sameText } from "../common/text.js";
import { loginsOf } from "../common/users.js";
import { accountOf } from "./copilot.js";
import { type RawItem, type RawPullItem, toSummary } from "./item.js";
import type { UpdatedItem } from "./types.js";

/** What an answer says of an item. Endpoints differ in how much that is. */
export interface KnownItem extends Omit<UpdatedItem, "number" | "url" | "dropped" | "links"> {
  body?: string;
  reason?: string | null;
  milestoneNumber?: number | null;
}

/** One thing that a write asks for. GitHub answers with success even when it ignores some, so each is checked. */
export interface ExpectedChange {
  /** Such as `add label "bug"`. It holds only the caller's own words. */
  what: string;
  holds(known: KnownItem): boolean;
}

export function knownOf(raw: RawItem | RawPullItem, repo: Repo): KnownItem {
  const { title, state, labels, assignees, milestone } = toSummary(raw);
  const known = { title, state, labels, assignees, milestone, body: raw.body ?? "" };
  return {
    ...known,
    ...(raw.type && { type: raw.type.name }),
    reason: raw.state_reason,
    milestoneNumber: raw.milestone?.number ?? null,
    ...("base" in raw && {
      base: raw.base.ref,
      draft: raw.draft ?? false,
      reviewers: reviewersOf(raw, repo),
    }),
  };
}

export function reviewersOf(raw: RawPullItem, repo: Repo): string[] {
  const teams = raw.requested_teams?.map(({ slug }) => `${repo.owner}/${slug}`) ?? [];
  return [...loginsOf(raw.requested_reviewers), ...teams];
}

export function includesName(names: readonly string[] | undefined, name: string): boolean {
  return names?.some((other) => sameName(other.trim(), name.trim())) ?? false;
}

export function membership(
  verb: "add" | "remove",
  noun: "label" | "assignee" | "reviewer",
  names: readonly string[] = [],
): ExpectedChange[] {
  const spell = (name: string): string => (noun === "label" ? name : accountOf(name, noun));
  return names.map((name) => ({
    what: `${verb} ${noun} ${quoted(name)}`,
    holds: (known) => includesName(known[`${noun}s`]?.map(spell), spell(name)) === (verb === "add"),
  }));
}

export function setting<Key extends keyof KnownItem>(
  key: Key,
  value: KnownItem[Key],
  what: string,
): ExpectedChange[] {
  return value === undefined ? [] : [{ what, holds: (known) => known[key] === value }];
}

export function writing(key: "title" | "body", text: string | undefined): ExpectedChange[] {
  return text === undefined ? [] : [{ what: `set the ${key}`, holds: (known) => sameText(known[key], text) }];
}

export function settingState({
  state,
  reason,
}: {
  state?: "open" | "closed";
  reason?: string;
}): ExpectedChange[] {
  return [
    ...setting("state", state, state === "open" ? "reopen it" : "close it"),
    ...setting("reason", reason, `set the reason to ${reason}`),
  ];
}

export function settingMilestone(number: number | null | undefined): ExpectedChange[] {
  return setting("milestoneNumber", number, `${number === null ? "clear" : "set"} the milestone`);
}

export function settingType(type: string | null | undefined): ExpectedChange[] {
  const what = `${type === null ? "clear" : "set"} the type`;
  return type === undefined ? [] : [{ what, holds: (known) => sameName(known.type ?? "", type ?? "") }];
}

export function droppedFrom(effects: readonly ExpectedChange[], known: KnownItem): string[] {
  return effects.filter((effect) => !effect.holds(known)).map(({ what }) => what);
}

export function droppedNotice(dropped: readonly string[]): Line | undefined {
  if (dropped.length === 0) return undefined;
  const cause = dropped.every((what) => what.startsWith("set the reason"))
    ? "A reason counts only when the state changes."
    : "That happens without push access, or when someone cannot be assigned.";
  return notice(line`GitHub ignored: ${dropped.join(", ")}. ${cause}`);
}
