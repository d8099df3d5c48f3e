import * as z from "zod";
import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { backslashHint } from "../../core/path-patterns.js";
import type { Problem, Vocabulary } from "../../core/wording.js";
import { defineRead } from "../../define/define.js";
import { continued, fileOrFolder, inRepo, optional } from "../../define/fields.js";
import type { ReadContext } from "../../define/operation.js";
import type { Sighting } from "../../define/seen.js";
import { checkLines, inLines, type LineRange } from "../common/line-range.js";
import { compileMatcher, MATCH_HINT, MATCH_RULES, pattern } from "../common/matcher.js";
import {
  atRevision,
  checkRevision,
  describeRevision,
  headLine,
  pinRevision,
  type Revision,
} from "../common/revision.js";
import { readContent } from "./contents.js";
import { nearestHint, withNearest } from "./nearest.js";
import { splitPathLines } from "./path-lines.js";
import { readSearched } from "./searched.js";
import { fileSection } from "./sections.js";
import { sightingsOf } from "./seen.js";
import { selectLines } from "./select.js";
import { readSeveral } from "./several.js";
import { ofSymbol, requireSymbol } from "./symbol.js";
import type { FileContent, FileContents } from "./types.js";

const MAX_PATHS = 50;

/** Sightings take a pass over the whole text, which a later page of the same contents must not repeat. */
const sighted = new WeakMap<FileContents, Sighting[]>();

interface Asked extends Revision, LineRange {
  paths?: string[];
  match?: string;
  outline?: boolean;
  symbol?: string;
}

function checkOneView(input: Asked): Problem[] {
  const [first, second] = (["match", "symbol", "outline"] as const).filter((name) => input[name]);
  return first && second
    ? [{ path: [second], message: (names) => `cannot go with ${names.field([first])}` }]
    : [];
}

/** A folder's listing could be mistaken for the answer to `match`, `symbol` or a range of lines. */
function refuseFolders(
  { match, symbol, startLine = 1, endLine }: Asked,
  wholes: readonly FileContent[],
): void {
  const folders = wholes.filter(({ type }) => type === "directory");
  if (folders.length === 0) return;
  const isFolder = `${quoted(folders[0]?.path || "/", 200)} is a folder`;
  if (match !== undefined || symbol !== undefined) {
    const message = (names: Vocabulary): string =>
      `looks only inside files, and ${isFolder}; name the files, or use ${names.operation("files.grep")}`;
    throw invalidInput({ path: [match === undefined ? "symbol" : "match"], message });
  }
  if (folders.length === wholes.length && (startLine > 1 || endLine !== undefined)) {
    throw invalidInput({
      path: [startLine > 1 ? "startLine" : "endLine"],
      message: `is for files, and ${isFolder}`,
    });
  }
}

/** What is at each path. From a model, a path can end in lines of its own, unless a file has that very name. */
async function readWholes(
  input: Asked,
  context: ReadContext,
  revision: Revision,
): Promise<[FileContent, LineRange][]> {
  const { paths = [""], startLine, endLine } = input;
  const ranged = paths.map((given) => (context.forModel ? splitPathLines(given, input) : undefined));
  const distinct = [...new Set(paths.map((given, index) => ranged[index]?.path ?? given))];
  const isFirstPage = !context.continued;
  // This may wait for a search. A model loses nothing by that, since its turn waits for all its calls anyway.
  const searched =
    context.forModel && isFirstPage ? await readSearched(context, distinct, revision, input.ref) : undefined;
  // One GraphQL query serves several files. A lone file and later pages use REST, where asking again is a free 304.
  const wholes =
    searched ??
    (await (distinct.length > 1 && isFirstPage
      ? readSeveral(context, distinct, input)
      : Promise.all(distinct.map((one) => readContent(context, one, input)))));
  return Promise.all(
    paths.map(async (given, index): Promise<[FileContent, LineRange]> => {
      const own = ranged[index];
      const whole = wholes[distinct.indexOf(own?.path ?? given)] as FileContent;
      const asNamed = own && whole.type === "missing" ? await readContent(context, given, input) : undefined;
      if (asNamed && asNamed.type !== "missing") return [asNamed, { startLine, endLine }];
      return [whole, own ?? { startLine, endLine }];
    }),
  );
}

/** @param revision As it was given, where `input` has it pinned. */
async function readFiles(input: Asked, context: ReadContext, revision: Revision): Promise<FileContents> {
  const { paths = [""], match, outline, symbol } = input;
  const { signal } = context;
  const isMatch = match === undefined ? undefined : await compileMatcher(match, signal);
  const wholes = await readWholes(input, context, revision);
  refuseFolders(
    { ...input, ...wholes[0]?.[1] },
    wholes.map(([whole]) => whole),
  );
  let files: FileContent[] = [];
  for (const [whole, range] of wholes)
    files.push(await selectLines(whole, { ...range, isMatch, outline, symbol, signal }));
  files = await withNearest(context, input.ref, files);
  const named = paths.map((one) => quoted(one || "/", 200)).join(", ");
  if (files.every(({ type }) => type === "missing")) {
    context.seen.show(...files.flatMap((file) => sightingsOf(file, input.ref)));
    throw new GitHubError(
      "not_found",
      `Not found in ${context.repo.fullName} at ${describeRevision(input)}: ${named}.${nearestHint(files[0]?.nearest)} Paths start at the root, match case and take no glob. GitHub says the same of a repository that the token cannot see.${backslashHint(...paths)}`,
    );
  }
  if (files.length === 1 && files[0]?.type === "too-large") {
    const size = files[0].size === undefined ? "" : `${files[0].size} bytes, `;
    throw new GitHubError(
      "too_large",
      `${named} is ${size}over the limit of ${context.limits.maxFileBytes} bytes (limits.maxFileBytes), so no part of it can be read.`,
    );
  }
  if (symbol !== undefined && files.length === 1) files.forEach(requireSymbol);
  return { files };
}

export const read = defineRead({
  description: "Read files or folders; a.ts:10-40 for lines.",
  brief: "a.ts:10-40 for lines",
  details:
    "A tool numbers the lines. A path that is missing or too large is marked so beside the others. The call fails only if every path is missing, or its one file is too large.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      paths: optional(
        z.array(fileOrFolder()).min(1).max(MAX_PATHS),
        `Up to ${MAX_PATHS} files or directories. Default: the root. In a tool, each can end in lines of its own, as \`src/a.ts:10-40\`.`,
      ),
      ...atRevision(),
      ...inLines(),
      match: optional(
        pattern(),
        `Only the matching lines, with two lines on each side. ${MATCH_RULES}`,
        MATCH_HINT,
      ),
      outline: optional(z.boolean(), "Only the definitions in each file, with their lines."),
      ...ofSymbol(),
      ...continued(),
    }),
  presets: ["review", "ci", "author"],
  tokenScopes: "Contents: read",
  check: (input) => [...checkRevision(input), ...checkLines(input), ...checkOneView(input)],
  permissions: { "git.read contents": "*" },

  async read(input, context): Promise<FileContents> {
    const { pinned, named } = await pinRevision(context, input);
    const contents = await context.resume(pinned.ref ?? "", async () => ({
      ...named,
      ...(await readFiles(pinned, context, input)),
    }));
    const sightings =
      sighted.get(contents) ?? contents.files.flatMap((file) => sightingsOf(file, pinned.ref));
    sighted.set(contents, sightings);
    context.seen.show(...sightings);
    return contents;
  },
  render: ({ files, headSha }) => [headLine(headSha), ...files.map(fileSection)],
});
