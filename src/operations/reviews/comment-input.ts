import * as z from "zod";
import { lazy } from "../../core/lazy.js";
import type { Problem, Vocabulary } from "../../core/wording.js";
import {
  body,
  documented,
  exact,
  MAX_BODY_CHARACTERS,
  nonBlank,
  optional,
  path,
  positive,
} from "../../define/fields.js";
import { type DraftComment, isOnWholeFile } from "../../diff/anchors.js";

export const reviewComment = lazy(() =>
  z
    .strictObject({
      path: documented(path(), "The file, as the diff names it."),
      line: optional(positive(), "The line, or the last line of a range.", "none for whole file"),
      startLine: optional(positive(), "The first line of a range, in the same hunk."),
      side: optional(
        z.enum(["LEFT", "RIGHT"]),
        "`LEFT` for a removed line, by its old number.",
        "LEFT if removed",
      ),
      quote: optional(
        exact(MAX_BODY_CHARACTERS),
        "The text of the line, instead of its number. Given both, they must agree.",
        "its text instead of line",
      ),
      body: documented(nonBlank(body()), "The comment, in Markdown."),
    })
    .refine(
      (given) => given.line !== undefined || given.quote !== undefined || isOnWholeFile(given),
      "needs line or quote",
    )
    .meta({
      title: "ReviewComment",
      description: "A comment on a line of the diff or, with neither `line` nor `quote`, on a whole file.",
    }),
);

export function checkRange({ line, startLine }: DraftComment, index: number): Problem[] {
  if (line === undefined || startLine === undefined || startLine <= line) return [];
  const message = (names: Vocabulary): string =>
    `${names.field(["startLine"])} ${startLine} is after line ${line}; line is the last line of a range`;
  return [{ path: ["comments", index], message }];
}
