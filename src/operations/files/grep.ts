import * as z from "zod";
import { defineRead } from "../../define/define.js";
import { continued, documented, inRepo, optional, pathPatterns, positive } from "../../define/fields.js";
import { compileLineSearch, MATCH_HINT, MATCH_RULES, pattern } from "../common/matcher.js";
import { atRevision, checkRevision, explainRevision, pinRevision } from "../common/revision.js";
import { describeGaps, grepView, matchSections } from "./grep/view.js";
import { sharingSearch } from "./searched.js";
import type { GrepMatch, GrepMatches } from "./types.js";

const MOST_MATCHES = 1000;
const MATCHES_FOR_A_MODEL = 100;
const HEADING_CHARS = 120;

export const grep = defineRead({
  description: "Like git grep.",
  brief: "",
  details:
    "It finds every matching line, at any commit. It streams the commit's archive, holds each file against the tree, and keeps the files for the next search. `unsearched` names all that it left out.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      pattern: documented(
        pattern().regex(/^[^\n]*$/, "has a line break, but each line is matched by itself"),
        `What to look for. ${MATCH_RULES}`,
        MATCH_HINT,
      ),
      ...atRevision(),
      paths: optional(
        pathPatterns(),
        "Only these files, folders and globs. `!` leaves out.",
        "globs; ! excludes",
      ),
      context: optional(
        z.int().min(0).max(20),
        "Lines to give on each side of a match, up to 20. Default 0.",
      ),
      limit: optional(
        positive().max(MOST_MATCHES),
        `The most lines to return. Default ${MOST_MATCHES}, or ${MATCHES_FOR_A_MODEL} in a tool.`,
      ),
      ...continued(),
    }),
  presets: ["review", "ci", "author"],
  tokenScopes: "Contents: read",
  check: checkRevision,
  permissions: { "git.read contents": "*" },

  async read(given, context): Promise<GrepMatches> {
    const { limit = context.forModel ? MATCHES_FOR_A_MODEL : MOST_MATCHES, context: around = 0 } = given;
    const search = await sharingSearch(context, given, async (onListed) => {
      const findLines = await compileLineSearch(given.pattern, context.signal, "pattern");
      const { searchCommit } = await import("./grep/search.js");
      const { pinned } = await pinRevision(context, given);
      // It downloads only files that the tree names by their SHA, so a confirmed tree confirms those too.
      return context
        .resume(pinned.ref ?? "", () => searchCommit(context, pinned, findLines, onListed))
        .catch((error: unknown) => {
          throw explainRevision(error, context.repo, pinned);
        });
    });
    const { describeMatches } = await import("./grep/matches.js");
    const { snapshot, hits, searchedFiles, unsearched } = search;
    const total = hits.reduce((sum, { lines }) => sum + lines.length, 0);
    const incomplete = describeGaps(search);
    const page = await context.take<GrepMatch>({
      limit,
      reserve: HEADING_CHARS + incomplete.length,
      view: (match) => matchSections([match], given.pattern),
      async *chunks(from) {
        const skipped = Number(from ?? 0);
        yield {
          items: await describeMatches(context, search, { skipped, count: limit, around }),
          next: skipped + limit < total ? String(skipped + limit) : undefined,
          startAt: (index) => String(skipped + index),
          version: `${snapshot.commit} ${total}`,
        };
      },
    });
    const counts = { total, matchingFiles: hits.length, searchedFiles };
    return { sha: snapshot.commit, ...page, ...counts, unsearched, ...(incomplete && { incomplete }) };
  },
  render: (found, input) => grepView(found, input.pattern),
});
