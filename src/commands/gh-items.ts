import type { Repo } from "../core/names.js";
import { sameText } from "../operations/common/text.js";
import { includesName, knownOf } from "../operations/items/effects.js";
import { findComment, findIssue } from "../operations/items/find-posted.js";
import type { RawItem, RawPullItem } from "../operations/items/item.js";
import type { WriteKind } from "../permissions/types.js";
import type { Arguments } from "./flags.js";
import type { Effect } from "./types.js";

// What `gh issue` and `gh pr` have in common.

/** The kinds of write that one run of a subcommand makes. */
export type KindsOf = (given: Arguments) => WriteKind[];

/** The last comment need not be the agent's: a person may share the account. */
export const kindsOfComment: KindsOf = (given) =>
  given.isOn("edit-last") ? ["comment", "edit"] : ["comment"];

export const kindsOfClosing: KindsOf = (given) => (given.last("comment") ? ["close", "comment"] : ["close"]);

function kindOfEditFlag(flag: string): WriteKind {
  if (flag.endsWith("-label")) return "label";
  return /-(?:assignee|reviewer)$/.test(flag) ? "assign" : "edit";
}

export const kindsOfEdit: KindsOf = ({ flags }) => {
  const kinds = flags.filter(({ name }) => name !== "repo").map(({ name }) => kindOfEditFlag(name));
  // With no flag, gh asks at the terminal what to change.
  return kinds.length > 0 ? [...new Set(kinds)] : ["label", "assign", "edit"];
};

export function postsComment(repo: Repo, number: number | "*", given: Arguments): Effect["posted"] {
  if (number === "*" || given.isOn("edit-last")) return undefined;
  return { repo, find: (source, body, search) => findComment(source, { number, body }, search) };
}

export function postsIssue(repo: Repo, given: Arguments): Effect["posted"] {
  const title = given.last("title") ?? "";
  return { repo, find: (source, body, search) => findIssue(source, { title, body }, search) };
}

/** Whether an item is already as `gh issue VERB` or `gh pr VERB` would leave it. In doubt, it is not. */
export function isAlreadySo(
  verb: string,
  given: Arguments,
  raw: RawItem | RawPullItem,
  repo: Repo,
  newBody?: string,
): boolean {
  const { state, draft, title, body, labels, assignees, base } = knownOf(raw, repo);
  const holds: Record<string, (value: string) => boolean> = {
    repo: () => true,
    undo: () => true,
    title: (value) => value === title,
    body: () => sameText(body, newBody),
    "body-file": () => sameText(body, newBody),
    base: (value) => value === base,
    "add-label": (value) => value.split(",").every((name) => includesName(labels, name)),
    "remove-label": (value) =>
      value.split(",").every((name) => /^[^"]+$/.test(name) && !includesName(labels, name)),
    "add-assignee": (value) => value.split(",").every((name) => includesName(assignees, name)),
    reason: (value) => value.replace(" ", "_") === raw.state_reason,
  };
  const ofVerb: Record<string, boolean> = {
    close: state === "closed",
    reopen: state === "open",
    ready: state === "open" && draft === given.isOn("undo"),
    edit: given.flags.some(({ name }) => name !== "repo"),
  };
  return ofVerb[verb] === true && given.flags.every(({ name, value }) => holds[name]?.(value));
}
