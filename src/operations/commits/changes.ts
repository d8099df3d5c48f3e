import * as z from "zod";
import { lazy } from "../../core/lazy.js";
import { foldersAbove, isFullSha } from "../../core/names.js";
import { body, documented, nonBlank, optional, slashedPath } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";

export const MAX_CHANGES = 1000;
const MAX_EDITS = 100;
export const MAX_CHARACTERS = 5_000_000;
const MAX_DEPTH = 100;

/** With the spellings that Windows takes for it. */
const GIT_FOLDER = /(?:^|\/)(?:\.git[. ]*|git~1)(?:\/|$)/i;

const fileText = lazy(() =>
  ofKind("exact", z.string())
    .max(MAX_CHARACTERS)
    .refine(
      (text) => text.isWellFormed(),
      "holds half of a surrogate pair, which cannot be written as UTF-8",
    ),
);

const edit = lazy(() =>
  z
    .strictObject({
      old: documented(
        fileText().min(1),
        "Text that occurs exactly once. `\\n` also matches CRLF.",
        "unique unless all",
      ),
      new: documented(fileText(), "What replaces it. Its lines take the line endings around it."),
      all: optional(
        z.boolean(),
        "`true` replaces every match of `old`, which may then occur more than once.",
      ),
    })
    .meta({ title: "FileEdit", description: "One replacement in a file, a description or release notes." }),
);

export const edits = lazy(() => z.array(edit()).min(1).max(MAX_EDITS));

const filePath = lazy(() =>
  slashedPath()
    .refine((name) => !GIT_FOLDER.test(name), "must not be under .git")
    .refine((name) => name.split("/").length <= MAX_DEPTH, `is over the limit of ${MAX_DEPTH} levels`),
);

/** With the line breaks that `base64` prints, and with or without padding. */
function isBase64(text: string): boolean {
  const bare = text.replace(/[ \t\r\n]+/g, "");
  return (
    /^[A-Za-z0-9+/]*={0,2}$/.test(bare) &&
    (bare.endsWith("=") ? bare.length % 4 === 0 : bare.length % 4 !== 1)
  );
}

const changeFields = lazy(() =>
  z.strictObject({
    path: documented(filePath(), "The file."),
    edits: optional(edits(), `Up to ${MAX_EDITS} replacements in an existing file.`),
    content: optional(
      ofKind("content", fileText()),
      "The whole text of a new or an existing file. An existing file keeps its BOM, and its line endings unless this text has CRLF.",
    ),
    base64: optional(
      ofKind("text", z.string()).max(MAX_CHARACTERS).refine(isBase64, "is not base64"),
      "The file's exact bytes, in place of `content`.",
    ),
    delete: optional(z.boolean(), "`true` deletes the file."),
    moveFrom: optional(
      filePath(),
      "Moves this file or folder to `path`, with its modes. The other fields then apply to the file.",
      "takes edits too",
    ),
    executable: optional(z.boolean(), "Sets or clears the executable bit. Default: it stays as it is."),
    lineEndings: optional(z.enum(["lf", "crlf"]), "Gives every line of the file this ending."),
    type: optional(
      z.enum(["file", "symlink", "submodule"]),
      "What `content` is: a file's text, a symlink's target or a submodule's commit. It is needed to write a symlink or a submodule, or to replace one.",
    ),
  }),
);

function conflictIn(one: Change): string | undefined {
  const { type = "file", content, base64, moveFrom, executable, lineEndings } = one;
  const ways = [one.edits, content !== undefined, base64 !== undefined, one.delete].filter(Boolean).length;
  if (ways > 1 || (ways === 0 && !moveFrom && !lineEndings && executable === undefined))
    return "needs exactly one of edits, content, base64 and delete, or only moveFrom, executable or lineEndings";
  if (one.path.endsWith("/") && !moveFrom && !one.delete)
    return "has a path that ends in a slash; give the name of the file, as git stores no empty folder";
  if (one.delete)
    return moveFrom ? "cannot have both moveFrom and delete: a move deletes the old path itself" : undefined;
  if (base64 !== undefined && lineEndings)
    return "cannot have lineEndings with base64, whose bytes are exact";
  if (type === "file") return undefined;
  if (executable || lineEndings) return `is a ${type}, which takes neither executable nor lineEndings`;
  if (type === "symlink")
    return content && !content.includes("\0") ? undefined : "needs the symlink's target as content";
  return isFullSha(content?.trim() ?? "")
    ? undefined
    : "needs the submodule's commit as content, in 40 hex digits";
}

const change = lazy(() =>
  changeFields()
    .superRefine((one, context) => {
      const message = conflictIn(one);
      if (message) context.addIssue({ code: "custom", message });
    })
    .meta({ title: "FileChange", description: "What a commit does to one file." }),
);

export type Edit = z.infer<ReturnType<typeof edit>>;
export type Change = z.infer<ReturnType<typeof changeFields>> & {
  /** Its place in the input, where the move of a folder has become many changes. */
  givenAt?: number;
};

/** How an error names the change at `index`. */
export function fieldOf(list: readonly Change[], index = 0): string {
  return `changes[${list[index]?.givenAt ?? index}]`;
}

export const changesOrNone = lazy(() => z.array(change()).max(MAX_CHANGES));
export const changes = lazy(() => changesOrNone().min(1));

export const commitMessage = lazy(() =>
  nonBlank(body()).refine((text) => !text.includes("\0") && text.isWellFormed(), "must be plain text"),
);

export function hasFinalSlash({ path, moveFrom }: Change): boolean {
  return path.endsWith("/") || (moveFrom?.endsWith("/") ?? false);
}

/** Whether it gives the whole of a file, and so can create one. */
export function isNewContent({ content, base64 }: Change): boolean {
  return content !== undefined || base64 !== undefined;
}

/** Whether the changes build on what files hold, which takes the right to read them. */
export function readsFiles(list: readonly Change[]): boolean {
  return list.some(
    (one) => one.edits || one.moveFrom || (one.lineEndings && !one.delete && !isNewContent(one)),
  );
}

/** The folders that must be looked at, since a new file cannot lie under anything else. */
export function foldersOfNewFiles(list: readonly Change[]): string[] {
  return [
    ...new Set(list.flatMap((one) => (isNewContent(one) || one.moveFrom ? foldersAbove(one.path) : []))),
  ];
}
