import { GitHubError, invalidInput, messageOf, quoted } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { nameOfResource, RESOURCES, type Resource, VALUE_RULES } from "./resources.js";
import type { Action, Permission, PermissionScope, TypedPermission, WriteKind } from "./types.js";

export type { Action, Permission, TypedPermission };

export type Key = keyof typeof VALUE_RULES;
export const KEYS = Object.keys(VALUE_RULES) as Key[];
const RESOURCE_KEYS = KEYS.filter((key) => key !== "org" && key !== "repo");

/** An operation whose name is an action. */
export interface OwnAction {
  name: string;
  kind: "read" | "write";
  scope: PermissionScope;
}

const MAX_LENGTH = 2000;
const EXAMPLE = 'gh.update({"org": "acme", "repo": "app", "pr": "7"})';

export const STOP_ADVICE = "It can never be granted: stop, and tell the user why.";

/** Which kind of thing a permission is about, by the keys that it has: `pr`, `path+ref`, or empty. */
export function resourceOf(permission: Partial<Record<Key, unknown>>): string {
  return RESOURCE_KEYS.filter((key) => permission[key] !== undefined).join("+");
}

export function isRead({ action, own }: TypedPermission): boolean {
  return own ? own === "read" : action.endsWith(".read");
}

/** The kinds of write to which `only` can narrow this permission. */
export function kindsTakenBy(permission: TypedPermission): readonly WriteKind[] {
  const resource = RESOURCES.find(
    (one) => one.actions.includes(permission.action) && nameOfResource(one) === resourceOf(permission),
  );
  return resource?.kinds?.[permission.action] ?? [];
}

/** The permission without the facts of one call (`kinds`, `isByViewer`), which its spelling does not hold. */
export function asSpelled({
  kinds: _kinds,
  isByViewer: _isByViewer,
  ...rest
}: TypedPermission): TypedPermission {
  return rest;
}

/** The action and the keys of a spelled permission, as yet unchecked. */
function fieldsOf(text: string): Record<string, unknown> {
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
  if (!isRecord(fields) || "action" in fields) {
    throw invalidInput(`the scope of ${quoted(text)} must be one object, as in ${EXAMPLE}.`);
  }
  // JSON.parse keeps the last of two equal keys, while a person reading the text may trust the first.
  const keysWritten = json.match(/"(?:[^"\\]|\\.)*"\s*:?/g)?.filter((token) => token.endsWith(":")) ?? [];
  const isFlat = Object.values(fields)
    .flat()
    .every((value) => typeof value !== "object" || value === null);
  if (isFlat && keysWritten.length > Object.keys(fields).length) {
    throw invalidInput(`${quoted(text)} gives a key twice.`);
  }
  return { ...fields, action };
}

function unsupported(what: string, alternatives: string): GitHubError {
  return new GitHubError("unsupported", `${what} is unsupported (${alternatives}). ${STOP_ADVICE}`, {
    grantable: false,
  });
}

/** The keys that a scope has no use for. They may be left out, and are always `"*"`. */
const UNUSED_KEYS: Record<PermissionScope, Key[]> = { repo: [], org: ["repo"], account: ["org", "repo"] };

/** Reads the values of `fields` into `parsed`, and gives what is wrong with them. */
function readValues(
  fields: Record<string, unknown>,
  scope: PermissionScope,
  parsed: TypedPermission,
): string[] {
  const problems = Object.keys(fields)
    .filter((key) => !KEYS.includes(key as Key))
    .map((key) => `${quoted(key)} is not a key of a permission. The keys are ${KEYS.join(", ")}, only.`);
  for (const key of KEYS) {
    const isUnused = UNUSED_KEYS[scope].includes(key);
    const value = isUnused ? (fields[key] ?? "*") : fields[key];
    if (value === undefined && RESOURCE_KEYS.includes(key as never)) continue;
    const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
    const { canonical, expected } = VALUE_RULES[key];
    const result = text === "*" ? text : canonical(text);
    if (isUnused && result !== "*") {
      problems.push(
        `"${key}" must be "*" or left out, as this acts on a whole ${scope === "org" ? "organisation" : scope}.`,
      );
    } else if (result === undefined) {
      // An empty value is never read as absent: dropping it would name another resource.
      problems.push(`"${key}" must be ${expected}${text && `, not ${quoted(text)}`}.`);
    } else parsed[key] = result;
  }
  return problems;
}

/** Reads `only` into `parsed`, and gives what is wrong with it. */
function readKinds(only: unknown, parsed: TypedPermission): string[] {
  const known = kindsTakenBy(parsed);
  if (known.length === 0)
    return ['"only" narrows gh.update on an issue or pull request, and gh.create or gh.update on a release.'];
  const given = [only].flat().map((kind) => String(kind).trim().toLowerCase());
  const unknown = given.find((kind) => !known.includes(kind as WriteKind));
  if (unknown !== undefined || given.length === 0)
    return [`"only" must list some of ${known.join(", ")}${unknown ? `, not ${quoted(unknown)}` : ""}.`];
  parsed.only = known.filter((kind) => given.includes(kind));
  return [];
}

/** {@link parsePermission} for a client, which also knows the actions that its own operations are. */
export function parseAmong(ownActions: readonly OwnAction[], permission: Permission): TypedPermission {
  const {
    action: typedAction,
    only,
    ...fields
  }: Record<string, unknown> = typeof permission === "string" ? fieldsOf(permission) : { ...permission };
  if (typeof typedAction !== "string") throw invalidInput(`a permission needs an action, as in ${EXAMPLE}.`);
  const wanted = typedAction.trim().toLowerCase();
  const own = ownActions.find(({ name }) => name.toLowerCase() === wanted);
  const action = (own?.name ?? wanted) as Action;
  const resources: Resource[] = own
    ? [{ actions: [action], keys: {}, scope: own.scope }]
    : RESOURCES.filter(({ actions }) => actions.includes(action));
  if (resources.length === 0) {
    const known = new Set([
      ...RESOURCES.flatMap(({ actions }) => actions),
      ...ownActions.map(({ name }) => name),
    ]);
    throw unsupported(`The action ${quoted(action)}`, `the actions are ${[...known].join(", ")}`);
  }

  const resource = resources.find((one) => nameOfResource(one) === resourceOf(fields));
  const parsed = { action, ...(own && { own: own.kind }) } as TypedPermission;
  const problems = readValues(fields, resource?.scope ?? "repo", parsed);
  if (problems.length === 0 && !resource) {
    const inWords = (name: string): string => name.replaceAll("+", " and ") || "no resource";
    throw unsupported(
      `${action} with ${inWords(resourceOf(parsed))}`,
      `it takes ${resources.map(nameOfResource).map(inWords).join(", or ")}`,
    );
  }
  const senseless = problems.length === 0 && resource?.problem?.(parsed);
  if (senseless) problems.push(senseless);
  if (problems.length === 0 && only !== undefined) problems.push(...readKinds(only, parsed));
  if (problems.length > 0) throw invalidInput(...problems.map((problem) => `${action}: ${problem}`));
  return parsed;
}

/**
 * Checks a permission and gives its canonical typed form. It knows the built-in actions: for those of your own
 * operations, use `github.permissions.parse`.
 * @throws `GitHubError`: `invalid_input` when it is malformed, `unsupported` when the language has no such action.
 */
export function parsePermission(permission: Permission): TypedPermission {
  return parseAmong([], permission);
}

/** The canonical spelling of a permission that is already canonical in its typed form. */
export function spell(permission: TypedPermission): string {
  const fields = KEYS.filter((key) => permission[key] !== undefined).map(
    (key) => `"${key}": ${JSON.stringify(permission[key])}`,
  );
  if (permission.only) fields.push(`"only": ${JSON.stringify(permission.only).replaceAll(",", ", ")}`);
  return `${permission.action}({${fields.join(", ")}})`;
}

/** The spelling of each, once. Needs that differ only in their kinds are spelled alike. */
export function spellAll(permissions: readonly TypedPermission[]): string[] {
  return [...new Set(permissions.map(spell))];
}

/** The canonical spelling of a permission. It throws as {@link parsePermission} does. */
export function formatPermission(permission: Permission): string {
  return spell(parsePermission(permission));
}
