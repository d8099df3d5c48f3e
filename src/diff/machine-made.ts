import type { Attributes } from "../core/git-attributes.js";
import { isDense } from "./data.js";
import type { DiffLine } from "./hunks.js";

type MachineMade = "generated" | "vendored" | "minified";

const VENDORED =
  /(?:^|\/)(?:vendor|node_modules|bower_components|third[-_]?party|Pods|\.yarn\/(?:releases|plugins|sdks))\//;
const GENERATED =
  /(?:^|\/)(?:dist|__generated__)\/|(?:\.pb\.(?:go|cc|h|swift)|_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|d\.ts)|\.(?:g|freezed)\.dart|\.designer\.cs|\.generated\.\w+|\.(?:[cm]?js|css|d\.ts)\.map)$/i;
const MINIFIED = /[.-]min\.(?:[cm]?js|css)$/;
const CAN_BE_MINIFIED = /\.(?:[cm]?js|css)$/;
const MINIFIED_LINE = 400;

const HEADER_LINES = 10;
const COMMENT = /^\s*(?:\/\/|\/?\*|#|--|<!--|;)/;
const GENERATED_MARK = /@generated\b|generated\b.{0,200}\bdo not (?:edit|modify)\b/i;

/**
 * In an existing file only a mark that the base has counts, or any change could fold itself. With `since`, a mark from
 * an earlier push is an unchanged line too, but has no old number.
 */
function hasGeneratedMark(lines: readonly DiffLine[], isNew: boolean): boolean {
  return lines.some(({ oldLine, newLine = Infinity, text }) => {
    const start = text.slice(0, 400);
    return (
      newLine <= HEADER_LINES &&
      (isNew || oldLine !== undefined) &&
      COMMENT.test(start) &&
      GENERATED_MARK.test(start)
    );
  });
}

/** Nearly every line must be packed, so that one long line folds no other. */
function looksMinified(lines: readonly DiffLine[]): boolean {
  const written = lines.filter(({ text }) => text.trim() !== "" && !/^\s*(?:\/\/|\/?\*)/.test(text));
  const packed = written.filter(({ text }) => text.length > MINIFIED_LINE && isDense(text));
  return packed.length > 0 && packed.length >= written.length * 0.9;
}

function stated(attributes: Attributes | undefined, name: string): boolean | undefined {
  const value = attributes?.get(name);
  return value === undefined ? undefined : value !== false && value !== "false";
}

/** What kind of file nobody reads this is, if any. What `.gitattributes` states, for or against, beats a guess. */
export function machineMade(
  path: string,
  { lines, isNew }: { lines: readonly DiffLine[]; isNew: boolean },
  attributes: Attributes | undefined,
): MachineMade | undefined {
  const [isGenerated, isVendored] = [
    stated(attributes, "linguist-generated"),
    stated(attributes, "linguist-vendored"),
  ];
  if (isGenerated) return "generated";
  if (isVendored) return "vendored";
  if (isGenerated === false) return undefined;
  if (MINIFIED.test(path) || (CAN_BE_MINIFIED.test(path) && looksMinified(lines))) return "minified";
  if (isVendored === undefined && VENDORED.test(path)) return "vendored";
  return GENERATED.test(path) || hasGeneratedMark(lines, isNew) ? "generated" : undefined;
}
