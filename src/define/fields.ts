import * as z from "zod";
import { MAX_CURSOR_LENGTH } from "../core/cursor.js";
import { costProblem } from "../core/glob.js";
import { lazy } from "../core/lazy.js";
import {
  isFullSha,
  isRefName,
  isRepoPath,
  parseRepo,
  shortBranch,
  withoutFinalSlash,
} from "../core/names.js";
import { patternProblem } from "../core/path-patterns.js";
import { hasWrittenOutBreaks, WRITTEN_OUT_BREAKS } from "../core/written-out-breaks.js";
import { ofKind } from "./kinds.js";

/**
 * Documents a field.
 * @param description For people: the type's TSDoc and the reference.
 * @param hint For models, and only where the field's name and type leave a doubt.
 */
export function documented<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
  hint?: string,
): Schema {
  return schema.meta({ description, hint });
}

/** A documented field that may be left out. From a model, a blank such as `""`, `0` or `[]` leaves it out too. */
export function optional<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
  hint?: string,
): z.ZodOptional<Schema> {
  const field = schema.optional();
  // The wrapper is new, so it needs none of the copying that `meta` does.
  z.globalRegistry.add(field, { description, hint, blankIsAbsent: true });
  return field;
}

/** A field that the typed client and the toolsets take, and that the operation's own tool neither shows nor takes. */
export function clientOnly<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ ...schema.meta(), clientOnly: true });
}

const narrowed = new WeakMap<z.ZodObject, z.ZodObject>();

/** An input without its {@link clientOnly} fields. */
export function forModels(input: z.ZodObject): z.ZodObject {
  let narrow = narrowed.get(input);
  if (!narrow) {
    const shown = Object.entries(input.shape).filter(([, field]) => !field.meta()?.clientOnly);
    const isWhole = shown.length === Object.keys(input.shape).length;
    narrow = isWhole ? input : z.strictObject(Object.fromEntries(shown));
    narrowed.set(input, narrow);
  }
  return narrow;
}

/** Text that GitHub caps. It counts characters, where `length` counts an emoji twice. */
function capped(maxCharacters: number): z.ZodString {
  const fits = (value: string): boolean =>
    value.length <= maxCharacters ||
    (value.length <= maxCharacters * 2 && [...value].length <= maxCharacters);
  return z
    .string()
    .refine(fits, `is over the limit of ${maxCharacters} characters; shorten it, as nothing is cut`);
}

/** A name or a line, such as a title. A tool trims it. */
export function text(maxCharacters: number): z.ZodString {
  return ofKind("text", capped(maxCharacters));
}

/** Markdown or a message, for people to read. One whose line breaks came as written-out `\n` is refused. */
export function prose(maxCharacters: number): z.ZodString {
  const isReadable = (value: string): boolean =>
    value.length > maxCharacters * 2 || !hasWrittenOutBreaks(value);
  return ofKind("prose", capped(maxCharacters).refine(isReadable, WRITTEN_OUT_BREAKS));
}

/** Code, or other text that is looked for or stored exactly as it is given. */
export function exact(maxCharacters: number): z.ZodString {
  return ofKind("exact", capped(maxCharacters));
}

export function nonBlank(schema: z.ZodString): z.ZodString {
  return schema.regex(/\S/, "must not be empty");
}

/** For a `check`: how many of these fields were given, validly or not. */
export function countGiven(
  names: readonly string[],
  input: Record<string, unknown>,
  invalid: readonly string[],
): number {
  return names.filter((name) => input[name] !== undefined || invalid.includes(name)).length;
}

export const MAX_BODY_CHARACTERS = 65_536;

// The kinds of value, each yet to be documented by the operation that uses it.

/** An id, or another whole number above zero. */
export const positive = lazy(() => ofKind("id", z.int().min(1)));
/** The number of an issue or a pull request. GraphQL's Int holds no larger one. */
export const itemNumber = lazy(() => positive().max(2 ** 31 - 1));
/** The Markdown of an issue, a pull request or a comment. */
export const body = lazy(() => prose(MAX_BODY_CHARACTERS));
/** The title of an issue or a pull request. */
export const title = lazy(() => nonBlank(text(256)));
/** A commit, by 7 to 40 hex digits. */
export const sha = lazy(() =>
  ofKind("text", z.string()).regex(/^[0-9a-f]{7,40}$/i, "must be a commit SHA of 7 to 40 hex digits"),
);
/** A branch, a tag or a commit, to be read. */
export const ref = lazy(() =>
  ofKind("ref", z.string()).refine(isRefName, "must be a branch, a tag or a commit SHA"),
);
/** Whether a short name can only mean a branch or tag. A second `refs/` could name another than the one authorized. */
export function isPlainRefName(name: string): boolean {
  return isRefName(name) && !/^refs\/|^HEAD$/i.test(name) && !isFullSha(name);
}

/** A branch, which may start with `refs/heads/`. */
export const branch = lazy(() =>
  ofKind("ref", z.string()).refine((name) => isPlainRefName(shortBranch(name)), "is not a valid branch name"),
);
const PATH_RULE = 'must be a path from the repository\'s root, with no empty, "." or ".." segment';
const pathText = lazy(() => ofKind("path", z.string()).max(4096));
/** A path from the root of a repository. */
export const path = lazy(() => pathText().refine(isRepoPath, PATH_RULE));
/** A path that may end in a slash, which is kept since it says that a folder is meant. */
export const slashedPath = lazy(() =>
  pathText().refine((text) => isRepoPath(withoutFinalSlash(text)), PATH_RULE),
);
/** A path that may be a folder's. It loses its final slash. */
export const fileOrFolder = lazy(() => slashedPath().overwrite(withoutFinalSlash));
/** A check that gives its problem, if there is one. */
function refuses<Value>(
  problemOf: (value: Value) => string | undefined,
): (value: Value, context: z.RefinementCtx) => void {
  return (value, context) => {
    const message = problemOf(value);
    if (message) context.addIssue({ code: "custom", message });
  };
}

/** Files, folders and globs, for `compilePaths`. */
export const pathPatterns = lazy(() =>
  z
    .array(fileOrFolder().superRefine(refuses(patternProblem)))
    .min(1)
    .max(300)
    .superRefine(refuses(costProblem)),
);
/** An ISO 8601 date, or a time with its zone. */
// The length comes first, since millions of digits can overflow the stack of the pattern for a time.
export const timestamp = lazy(() =>
  ofKind(
    "time",
    z.union(
      [
        z
          .string()
          .max(40, { abort: true })
          .check(z.iso.datetime({ offset: true })),
        z.iso.date(),
      ],
      {
        error: "must be a date such as 2026-01-31, or a time such as 2026-01-31T09:00:00Z",
      },
    ),
  ),
);

// Whole fields, to be spread into an input.

export const inRepo = lazy(() => ({
  repo: optional(
    ofKind("text", z.string()).refine((name) => parseRepo(name) !== undefined, 'must be "owner/name"'),
    "The repository, as `owner/name`. Default: the client's `defaultRepo`.",
    "owner/name",
  ),
}));

export const onPull = lazy(() => ({
  ...inRepo(),
  number: documented(itemNumber(), "The pull request's number."),
}));

export const continued = lazy(() => ({
  cursor: optional(
    ofKind("text", z.string()).min(1).max(MAX_CURSOR_LENGTH),
    "The `next` of an earlier call with the same input.",
  ),
}));

/** With this in its input, an operation's own tool folds what bots wrote. */
export const unfoldable = lazy(() => ({
  unfold: optional(
    z.boolean(),
    "In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole.",
  ),
}));

export const paged = lazy(() => ({
  limit: optional(positive().max(1000), "The most items to return, up to 1,000. Default 30."),
  ...continued(),
}));
