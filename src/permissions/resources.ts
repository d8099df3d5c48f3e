import { isOwner, isRefName, isRepoName, shortBranch, shortTag, workflowFile } from "../core/names.js";
import type { Action, PermissionScope, ResourceKey, TypedPermission, WriteKind } from "./types.js";

/** In place of a number: the issues or pull requests that this account opened. */
export const OWN = "own";

/** What a key of a permission may hold, besides `"*"`. */
interface ValueRule {
  /** The one spelling of a value, or undefined if it is not valid. */
  canonical(value: string): string | undefined;
  /** Ends the sentence "it must be …". */
  expected: string;
}

/** A kind of thing that permissions are about. */
export interface Resource {
  actions: readonly Action[];
  /** The keys that name one such thing. A resource is known by them. */
  keys: Partial<Record<ResourceKey, ValueRule>>;
  /** The kinds of write to which `only` can narrow an action. */
  kinds?: Partial<Record<Action, readonly WriteKind[]>>;
  /** What it belongs to. Default: a repository. */
  scope?: PermissionScope;
  /** Why a permission whose values are each valid still makes no sense. */
  problem?(permission: TypedPermission): string | false;
}

/** Accepts a whole name, or the start of one followed by `*`. */
function nameOrPrefix(value: string, isName: (text: string) => boolean): string | undefined {
  return isName(value.replace(/\*$/, "x")) ? value : undefined;
}

function refName(noun: string, shorten: (name: string) => string): ValueRule {
  return {
    canonical: (value) => nameOrPrefix(shorten(value), isRefName),
    expected: `a ${noun} name, a prefix such as "agent/*", or "*"`,
  };
}

const NUMBER: ValueRule = {
  canonical: (value) => /^#?0*([1-9]\d{0,9})$/.exec(value)?.[1],
  expected: 'a number or "*"',
};

/** The problem of a permission to create something that names it in advance. */
function namesNewOne(creating: Action, key: ResourceKey, reason: string): Resource["problem"] {
  return (permission) =>
    permission.action === creating && permission[key] !== "*" && `${reason}: "${key}" must be "*".`;
}

function item(key: "issue" | "pr", actions: Action[]): Resource {
  return {
    actions,
    keys: {
      [key]: {
        canonical: (value: string) => (value.toLowerCase() === OWN ? OWN : NUMBER.canonical(value)),
        expected: 'a number or "*" or "own"',
      },
    },
    kinds: { "gh.update": ["comment", "label", "assign", "edit", "close", "resolve", "sync"] },
    problem: namesNewOne("gh.create", key, "a new item has no number yet"),
  };
}

/** The permission language. Parsing, spelling, matching and the choice of tools all follow from these rows. */
export const RESOURCES: readonly Resource[] = [
  item("issue", ["gh.read", "gh.create", "gh.update", "gh.moderate"]),
  item("pr", ["gh.read", "gh.create", "gh.update", "gh.approve", "gh.merge", "gh.moderate"]),
  {
    actions: ["git.read"],
    keys: {
      contents: { canonical: () => undefined, expected: '"*", since reading cannot be limited to paths' },
    },
  },
  { actions: ["git.create", "git.update", "git.delete"], keys: { branch: refName("branch", shortBranch) } },
  {
    actions: ["workflow.read", "workflow.dispatch", "workflow.rerun", "workflow.cancel"],
    keys: {
      path: {
        canonical: workflowFile,
        expected: 'a workflow file such as "ci.yml" (not a display name or id), or "*"',
      },
      ref: refName("branch or tag", (name) => shortTag(shortBranch(name))),
    },
    problem: ({ action, path, ref }) =>
      action === "workflow.read" &&
      (path !== "*" || ref !== "*") &&
      'workflow.read cannot be narrowed: "path" and "ref" must both be "*".',
  },
  {
    actions: ["gh.read", "gh.create", "gh.update"],
    keys: { release: refName("tag", shortTag) },
    kinds: { "gh.create": ["draft", "publish"], "gh.update": ["draft", "publish"] },
  },
  {
    actions: ["check.report"],
    keys: {
      check: {
        canonical: (value) => value.trim().toLowerCase() || undefined,
        expected: 'a check\'s name, a prefix such as "review/*", or "*"',
      },
    },
  },
  {
    actions: ["gh.read", "gh.create", "gh.update"],
    keys: { discussion: NUMBER },
    kinds: { "gh.update": ["comment"] },
    problem: namesNewOne("gh.create", "discussion", "a new one has no number yet"),
  },
  {
    actions: ["alert.read"],
    keys: {
      alert: {
        canonical: (value) => /^(?:dependabot|code|secret)$/.exec(value.toLowerCase())?.[0],
        expected: '"dependabot", "code", "secret" or "*"',
      },
    },
  },
  // This account's notifications about the repository.
  { actions: ["notification.read", "notification.update"], keys: {} },
  { actions: ["project.read", "project.update"], keys: { project: NUMBER }, scope: "org" },
  {
    actions: ["gist.read", "gist.create"],
    keys: {
      gist: {
        canonical: (value) => /^[0-9a-f]{1,64}$/.exec(value.toLowerCase())?.[0],
        expected: 'a gist\'s id or "*"',
      },
    },
    scope: "account",
    problem: namesNewOne("gist.create", "gist", "a new one has no id yet"),
  },
  // The repository itself: its description, settings and labels.
  { actions: ["gh.read"], keys: {} },
  // Changing the repository's own labels and milestones, as opposed to putting them on an item.
  { actions: ["label.save", "label.delete", "milestone.save"], keys: {} },
  // `repo.create` names the new repository, and `repo.fork` the one that is copied.
  { actions: ["repo.create", "repo.fork"], keys: {} },
];

/** Every key, in the order in which a permission is spelled. */
export const VALUE_RULES = Object.assign(
  {
    org: {
      canonical: (value: string) => (isOwner(value) ? value.toLowerCase() : undefined),
      expected: 'one owner or "*"',
    },
    repo: {
      canonical: (value: string) =>
        nameOrPrefix(value.toLowerCase().replace(/(?:\.git)?\/?$/, ""), isRepoName),
      expected: 'a name without its owner, a prefix such as "app-*", or "*"',
    },
  },
  ...RESOURCES.map(({ keys }) => keys),
) as Record<"org" | "repo" | ResourceKey, ValueRule>;

/** Such as `path+ref`, or empty for a resource without keys. */
export function nameOfResource({ keys }: Resource): string {
  return Object.keys(keys).join("+");
}
