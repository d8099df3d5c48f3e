import type { Repo } from "../core/names.js";
import { asSpelled, spell } from "./language.js";
import type { Access, Action, TypedPermission, WriteKind } from "./types.js";

/** A repository, or with `name: "*"` all of an owner's. */
export type Scope = Pick<Repo, "owner" | "name">;

function on(scope: Scope, action: Action, resource?: Partial<TypedPermission>): TypedPermission {
  return { action, org: scope.owner.toLowerCase(), repo: scope.name.toLowerCase(), ...resource };
}

/** Every repository of every owner. */
export const EVERYWHERE: Scope = { owner: "*", name: "*" };

/** Builds the canonical permissions that calls need. Branches and tags come without `refs/…/`. */
export const needs = {
  /** To read the repository's description, settings and labels. */
  metadata: (scope: Scope): TypedPermission => on(scope, "gh.read"),
  /** To read its files, history, branches and tags. */
  contents: (scope: Scope): TypedPermission => on(scope, "git.read", { contents: "*" }),
  /** To read its workflow runs and their logs. */
  runs: (scope: Scope): TypedPermission => on(scope, "workflow.read", { path: "*", ref: "*" }),
  /** To act on an issue, or with `"*"` on any. An update names its kinds. */
  issue: (
    verb: "read" | "create" | "update",
    scope: Scope,
    item: number | "*",
    kinds?: readonly WriteKind[],
  ): TypedPermission => on(scope, `gh.${verb}`, { issue: String(item), ...(kinds && { kinds }) }),
  /** To act on a pull request, or with `"*"` on any. */
  pr: (
    verb: "read" | "create" | "update" | "approve" | "merge",
    scope: Scope,
    item: number | "*",
    kinds?: readonly WriteKind[],
  ): TypedPermission => on(scope, `gh.${verb}`, { pr: String(item), ...(kinds && { kinds }) }),
  /** To act on the release of a tag. */
  release: (
    verb: "read" | "create" | "update",
    scope: Scope,
    tag: string,
    kinds?: readonly WriteKind[],
  ): TypedPermission => on(scope, `gh.${verb}`, { release: tag, ...(kinds && { kinds }) }),
  /** To change a branch. */
  branch: (verb: "create" | "update" | "delete", scope: Scope, branch: string): TypedPermission =>
    on(scope, `git.${verb}`, { branch }),
  /** To start a workflow on a branch or tag. */
  dispatch: (scope: Scope, file: string, ref: string): TypedPermission =>
    on(scope, "workflow.dispatch", { path: file, ref }),
};

/** The `gh.read` of the same issue, pull request, release or discussion. */
export function toRead(need: TypedPermission): TypedPermission {
  return { ...need, action: "gh.read", kinds: undefined, only: undefined };
}

/** What it takes to read the thing that a write acts on. A new issue or pull request has no such thing yet. */
export function readBehind(write: TypedPermission): TypedPermission | undefined {
  if (write.action.startsWith("git.")) return needs.contents({ owner: write.org, name: write.repo });
  const isNewItem = write.action === "gh.create" && write.release === undefined;
  return write.action.startsWith("gh.") && !isNewItem ? toRead(write) : undefined;
}

/** Each permission once, with all the kinds for which it is needed. */
export function mergeNeeds(all: readonly TypedPermission[]): TypedPermission[] {
  const merged = new Map<string, TypedPermission>();
  for (const need of all) {
    const earlier = merged.get(spell(need));
    const kinds = earlier?.kinds && need.kinds && [...new Set([...earlier.kinds, ...need.kinds])];
    merged.set(spell(need), earlier ? { ...need, kinds } : need);
  }
  return [...merged.values()];
}

/**
 * A write's needs once it is planned. Empty `kinds` wait for the plan, whose need of the same spelling then takes their
 * place. If it has none, the kind is unknown.
 */
export function withPlanned(
  declared: readonly TypedPermission[],
  planned: readonly TypedPermission[] = [],
): TypedPermission[] {
  const isOpen = (need: TypedPermission): boolean => need.kinds?.length === 0;
  const isNamed = (need: TypedPermission): boolean => planned.some((other) => spell(other) === spell(need));
  return [...declared.filter((need) => !(isOpen(need) && isNamed(need))), ...planned].map((need) =>
    isOpen(need) ? asSpelled(need) : need,
  );
}

/**
 * The permission of one kind in one place.
 * @param names What its keys hold, in order. Those left out are `"*"`.
 */
export function needFor(
  access: Access,
  scope: Scope,
  names: readonly (string | number)[] = [],
): TypedPermission {
  const [action, resource] = access.split(" ");
  const keys = resource?.split("+") ?? [];
  return on(
    scope,
    action as Action,
    Object.fromEntries(keys.map((key, index) => [key, String(names[index] ?? "*")])),
  );
}
