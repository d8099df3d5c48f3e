import { GitHubError, invalidInput, messageOf, quoted } from "../core/errors.js";
import { isOwner, isRefName, isRepoName, shortBranch, shortTag, workflowFile } from "../core/names.js";

/** What a permission lets an agent do. No action implies another. */
export type Action =
  | "gh.read"
  | "gh.create"
  | "gh.update"
  | "gh.approve"
  | "gh.merge"
  | "git.read"
  | "git.create"
  | "git.update"
  | "git.delete"
  | "workflow.read"
  | "workflow.dispatch";

/** A permission in its typed form. `"*"` means all. */
export interface TypedPermission {
  action: Action;
  /** The owner: a user or an organisation. */
  org: string;
  /** A repository's name, or a prefix such as `"app-*"`. */
  repo: string;
  /** An issue's number. */
  issue?: string;
  /** A pull request's number. */
  pr?: string;
  /** Only `"*"`: files, history, branches and tags. */
  contents?: string;
  /** A branch, or a prefix such as `"agent/*"`. */
  branch?: string;
  /** A workflow file, such as `"ci.yml"`. */
  path?: string;
  /** The branch or tag on which a workflow runs, or a prefix. */
  ref?: string;
  /** A release's tag, or a prefix. */
  release?: string;
}

/** A permission, typed or spelled as `gh.update({"org": "acme", "repo": "app", "pr": "7"})`. */
export type Permission = string | TypedPermission;

const RESOURCE_KEYS = ["issue", "pr", "contents", "branch", "path", "ref", "release"] as const;
export const KEYS = ["org", "repo", ...RESOURCE_KEYS] as const;
export type Key = (typeof KEYS)[number];

/** The resources of each action, as {@link resourceOf} spells them. */
const RESOURCES: Record<Action, string[]> = {
  "gh.read": ["issue", "pr", "release", ""],
  "gh.create": ["issue", "pr", "release"],
  "gh.update": ["issue", "pr", "release"],
  "gh.approve": ["pr"],
  "gh.merge": ["pr"],
  "git.read": ["contents"],
  "git.create": ["branch"],
  "git.update": ["branch"],
  "git.delete": ["branch"],
  "workflow.read": ["path+ref"],
  "workflow.dispatch": ["path+ref"],
};

const MAX_LENGTH = 2000;
const EXAMPLE = 'gh.update({"org": "acme", "repo": "app", "pr": "7"})';

export const STOP_ADVICE = "It can never be granted: stop, and tell the user why.";

export function resourceOf(permission: Partial<TypedPermission>): string {
  return RESOURCE_KEYS.filter((key) => permission[key] !== undefined).join("+");
}

export function isRead(permission: TypedPermission): boolean {
  return permission.action.endsWith(".read");
}

/** Accepts a whole name, or the start of one followed by `*`. */
function nameOrPrefix(value: string, isName: (text: string) => boolean): string | undefined {
  return isName(value.replace(/\*$/, "x")) ? value : undefined;
}

function itemNumber(value: string): string | undefined {
  return /^#?0*([1-9]\d{0,9})$/.exec(value)?.[1];
}

const REF_FORM = 'name, a prefix such as "agent/*", or "*"';

/** For each key: its canonical value, if it has one, and what it should be otherwise. */
const VALUES: Record<Key, [canonical: (value: string) => string | undefined, expected: string]> = {
  org: [(value) => (isOwner(value) ? value.toLowerCase() : undefined), 'one owner or "*"'],
  repo: [
    (value) => nameOrPrefix(value.toLowerCase().replace(/(?:\.git)?\/?$/, ""), isRepoName),
    'a name without its owner, a prefix such as "app-*", or "*"',
  ],
  issue: [itemNumber, 'a number or "*"'],
  pr: [itemNumber, 'a number or "*"'],
  contents: [() => undefined, '"*", since reading cannot be limited to paths'],
  branch: [(value) => nameOrPrefix(shortBranch(value), isRefName), `a branch ${REF_FORM}`],
  path: [workflowFile, 'a workflow file such as "ci.yml" (not a display name or id), or "*"'],
  ref: [(value) => nameOrPrefix(shortTag(shortBranch(value)), isRefName), `a branch or tag ${REF_FORM}`],
  release: [(value) => nameOrPrefix(shortTag(value), isRefName), `a tag ${REF_FORM}`],
};

function split(text: string): Record<string, unknown> {
  if (text.length > MAX_LENGTH) throw invalidInput(`a permission has at most ${MAX_LENGTH} characters.`);
  const [, action, json] = /^([^(]*)\((.*)\)$/s.exec(text.trim()) ?? [];
  if (json === undefined)
    throw invalidInput(`${quoted(text)} is not a permission. Write it like ${EXAMPLE}.`);
  let fields: unknown;
  try {
    fields = JSON.parse(json);
  } catch (error) {
    throw invalidInput(
      `the scope of ${quoted(text)} is not JSON (${messageOf(error)}). Write it like ${EXAMPLE}.`,
    );
  }
  if (!fields || typeof fields !== "object" || Array.isArray(fields) || "action" in fields) {
    throw invalidInput(`the scope of ${quoted(text)} must be one object, as in ${EXAMPLE}.`);
  }
  // JSON.parse keeps the last of two equal keys, while a person reading the text may trust the first.
  const keysWritten = json.match(/"(?:[^"\\]|\\.)*"\s*:?/g)?.filter((token) => token.endsWith(":")) ?? [];
  const isFlat = Object.values(fields).every((value) => typeof value !== "object" || value === null);
  if (isFlat && keysWritten.length > Object.keys(fields).length) {
    throw invalidInput(`${quoted(text)} gives a key twice.`);
  }
  return { ...fields, action };
}

function scopeProblems(permission: TypedPermission): string[] {
  const { action, issue, pr, path, ref } = permission;
  if (action === "workflow.read" && (path !== "*" || ref !== "*")) {
    return ['workflow.read cannot be narrowed: "path" and "ref" must both be "*".'];
  }
  if (action === "gh.create" && (issue ?? pr ?? "*") !== "*") {
    return [`a new item has no number yet: "${resourceOf(permission)}" must be "*".`];
  }
  return [];
}

function unsupported(what: string, alternatives: string): GitHubError {
  return new GitHubError("unsupported", `${what} is unsupported (${alternatives}). ${STOP_ADVICE}`, {
    grantable: false,
  });
}

/**
 * Checks a permission and gives its canonical typed form.
 * @throws `GitHubError`: `invalid_input` when it is malformed, `unsupported` when the language has no such action.
 */
export function parsePermission(permission: Permission): TypedPermission {
  const { action: typedAction, ...fields }: Record<string, unknown> =
    typeof permission === "string" ? split(permission) : { ...permission };
  if (typeof typedAction !== "string") throw invalidInput(`a permission needs an action, as in ${EXAMPLE}.`);
  const action = typedAction.trim().toLowerCase() as Action;
  if (!Object.hasOwn(RESOURCES, action)) {
    throw unsupported(`The action ${quoted(action)}`, `the actions are ${Object.keys(RESOURCES).join(", ")}`);
  }

  const problems = Object.keys(fields)
    .filter((key) => !KEYS.includes(key as Key))
    .map((key) => `${quoted(key)} is not a key of a permission. The keys are ${KEYS.join(", ")}.`);
  const parsed = { action } as TypedPermission;
  for (const key of KEYS) {
    const value = fields[key];
    if (value === undefined && key !== "org" && key !== "repo") continue;
    const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
    const [canonical, expected] = VALUES[key];
    const result = text === "*" ? text : canonical(text);
    // An empty value is never read as absent: dropping it would name another resource.
    if (result === undefined)
      problems.push(`"${key}" must be ${expected}${text && `, not ${quoted(text)}`}.`);
    else parsed[key] = result;
  }
  if (problems.length === 0 && !RESOURCES[action].includes(resourceOf(parsed))) {
    const spell = (resource: string): string => resource.replaceAll("+", " and ") || "no resource";
    throw unsupported(
      `${action} with ${spell(resourceOf(parsed))}`,
      `it takes ${RESOURCES[action].map(spell).join(", or ")}`,
    );
  }
  if (problems.length === 0) problems.push(...scopeProblems(parsed));
  if (problems.length > 0) throw invalidInput(...problems.map((problem) => `${action}: ${problem}`));
  return parsed;
}

/** The canonical spelling of a permission that is already canonical in its typed form. */
export function spell(permission: TypedPermission): string {
  const fields = KEYS.filter((key) => permission[key] !== undefined).map(
    (key) => `"${key}": ${JSON.stringify(permission[key])}`,
  );
  return `${permission.action}({${fields.join(", ")}})`;
}

/** The canonical spelling of a permission. It throws as {@link parsePermission} does. */
export function formatPermission(permission: Permission): string {
  return spell(parsePermission(permission));
}
