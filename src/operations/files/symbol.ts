import { GitHubError, quoted } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { firstFew } from "../../core/wording.js";
import { optional, text } from "../../define/fields.js";
import type { Outline } from "../../outline/types.js";
import type { FileContent } from "./types.js";

const MOST_NAMES = 30;

export const NO_OUTLINE = "no outline for this kind of file; read it by match or by lines";

export const ofSymbol = lazy(() => ({
  symbol: optional(
    text(300).min(1),
    "Only this definition, such as `send` or `Client.send`, or this Markdown heading.",
  ),
}));

/** Names what is there instead, so that the next call can succeed. */
export function missingSymbol({ definitions, approximate }: Outline, symbol: string): string {
  const wanted = symbol.toLowerCase();
  const alike = definitions.filter(
    ({ name }) => name.toLowerCase().includes(wanted) || wanted.endsWith(name.toLowerCase()),
  );
  const names = [...new Set([...alike, ...definitions].map(({ fullName }) => fullName))];
  const listed = firstFew(names, MOST_NAMES, quoted);
  const doubt = approximate ? "; the outline is approximate, so try match" : "";
  return `no definition named ${quoted(symbol)}${names.length > 0 ? ` among ${listed}` : ""}${doubt}`;
}

/** Fails unless the file, read with `symbol`, has that definition. */
export function requireSymbol({ path, definitions, incomplete, type }: FileContent): void {
  if (definitions?.length) return;
  const code = definitions ? "not_found" : "invalid_input";
  throw new GitHubError(code, `${quoted(path, 200)} has ${incomplete ?? `no definitions: it is ${type}`}.`);
}
