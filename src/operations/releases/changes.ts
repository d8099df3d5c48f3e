import * as z from "zod";
import { invalidInput } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { distinctBy } from "../../core/values.js";
import { defineRead } from "../../define/define.js";
import { continued, inRepo, optional } from "../../define/fields.js";
import { itemView, type Table, table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { identifier, joined, line, writtenBy } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { commitTable, type RawCommit, toCommit } from "../commits/commit.js";
import { readComparison } from "../commits/compare.js";
import type { CommitSummary } from "../commits/types.js";
import { authorOf, byline } from "../common/authors.js";
import { plural } from "../common/format.js";
import { pinRef, revisionName } from "../common/pin-ref.js";
import { explainRevision } from "../common/revision.js";
import { readPages } from "../common/scan.js";
import { pullsOfCommits } from "./merged-pulls.js";
import { findPreviousTag } from "./previous.js";
import { type QueriedRange, queryRange } from "./query-range.js";
import type { ReleaseChanges, ReleasedPull } from "./types.js";

interface Range {
  /** Oldest first. */
  commits: RawCommit[];
  /** By commit, where the query for the range gave them already. */
  pulls?: QueriedRange["pulls"];
  incomplete?: string;
}

const PULLS: Table<ReleasedPull> = {
  columns: ["pr", "title", "author", "labels"],
  cells: (pull) => [
    pull.number,
    writtenBy(authorOf(pull), pull.title),
    byline(pull),
    joined(pull.labels, ", "),
  ],
};

async function readHistory(context: Context, to: string | undefined): Promise<Range> {
  const { bodies, isCut } = await readPages<RawCommit[]>(context, route`/repos/${context.repo}/commits`, {
    query: { sha: to },
    shape: ["sha"],
  });
  const commits = bodies.flat().reverse();
  const cut = `Only the newest ${commits.length} commits were read (limits.maxPages). Give from.`;
  return { commits, incomplete: isCut ? cut : undefined };
}

async function readRange(context: Context, from: string, to = "HEAD"): Promise<Range> {
  const { commits: whole, length, pulls } = (await queryRange(context, from, to)) ?? {};
  if (whole) return { commits: whole, pulls };
  const { commits, ahead_by: total, status } = await readComparison(context, from, to, true, length);
  if (status === "behind") throw invalidInput("from: is later than to, so swap them or give an earlier from");
  const cut = `Only the oldest ${commits.length} of ${total} commits were read (limits.maxPages). Ask for shorter ranges.`;
  return { commits, pulls, incomplete: commits.length < total ? cut : undefined };
}

/** Each pull request once, in the order of merging, and then the commits that none of them brought. */
async function readChanges(
  context: Context,
  { commits, pulls: known }: Range,
): Promise<[ReleasedPull[], CommitSummary[]]> {
  const shas = commits.map(({ sha }) => sha);
  const found = await pullsOfCommits(context, shas, known);
  const position = new Map(shas.map((sha, index) => [sha, index]));
  const pulls = distinctBy(found.flat(), (pull) => pull.number)
    .filter(({ number }) => context.admit(needs.pr("read", context.repo, number)))
    .sort((a, b) => (position.get(a.mergeCommit) ?? 0) - (position.get(b.mergeCommit) ?? 0));
  // A merge of one branch into another says nothing that its commits do not.
  const direct = commits.filter(
    ({ parents = [] }, index) => found[index]?.length === 0 && parents.length < 2,
  );
  return [pulls, direct.map(toCommit)];
}

export const changes = defineRead({
  description: "Pull requests merged between two refs; by default, since the latest release.",
  brief: "merged PRs",
  details:
    "It goes by the history, so merges, squashes and rebases count alike, and those into other branches do not. Commits that came without a pull request are listed too. Up to 100 commits after a tag or branch take one request, and longer ranges two for each 100. It reads `limits.maxPages` times that many.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      from: optional(
        revisionName(),
        "The earlier tag, branch or commit. Default: the latest release, or the one before `to` if that does not follow the latest, or else the first commit.",
      ),
      to: optional(revisionName(), "The later one. Default: the default branch."),
      ...continued(),
    }),
  presets: ["release"],
  tokenScopes: "Contents: read, Pull requests: read",
  filters: true,
  permissions: {
    "git.read contents": "*",
    "gh.read pr": "*",
    "gh.read release": { when: ({ from }) => from === undefined, on: "*" },
  },

  async read(input, context): Promise<ReleaseChanges> {
    const explain = (error: unknown): never => {
      throw explainRevision(error, context.repo, { ref: input.to });
    };
    const [given, end] = await Promise.all([pinRef(context, input.from), pinRef(context, input.to)]);
    const from = input.from ?? (await findPreviousTag(context, end).catch(explain));
    const start = given ?? (from && `refs/tags/${from}`);
    const range = await (start ? readRange(context, start, end) : readHistory(context, end)).catch(explain);
    const [pulls, direct] = await readChanges(context, range);
    const { items, ...page } = await context.take<ReleasedPull | CommitSummary>({
      reserve: 250,
      view: (item) => ("sha" in item ? itemView(commitTable, item) : itemView(PULLS, item)),
      chunks: () => [
        { items: [...pulls, ...direct], version: range.commits.at(-1)?.sha, incomplete: range.incomplete },
      ],
    });
    return {
      from,
      totalPulls: pulls.length,
      pulls: items.filter((item) => "number" in item),
      commits: items.filter((item) => "sha" in item),
      ...page,
    };
  },

  render: ({ from, totalPulls, pulls, commits, incomplete }, { to }) => [
    line`${plural(totalPulls, "pull request")} merged since ${from === null ? "the first commit" : identifier(from)}${to && line`, up to ${identifier(to)}`}`,
    table(PULLS, pulls),
    commits.length > 0 && line`Commits without a pull request:`,
    table(commitTable, commits),
    notice(incomplete),
  ],
});
