import * as z from "zod";
import { hasCode } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { continued, onPull, optional, unfoldable } from "../../define/fields.js";
import type { ReadContext } from "../../define/operation.js";
import { identifier, line, namedBy, writtenBy } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import { tallyOf } from "../ci/verdict.js";
import { authorOf, byline } from "../common/authors.js";
import { windowAt } from "../common/connection-window.js";
import { day, facts, listed, plural, shortSha } from "../common/format.js";
import { seenHead } from "../common/seen-head.js";
import { isOverloaded } from "../common/shortcut.js";
import { seenBody, seenComments, seenTitle } from "../items/seen.js";
import type { PullAnswer, PullQuestion } from "./get-answer.js";
import { readPullByGraphql } from "./get-query.js";
import { readPullByRest } from "./get-rest.js";
import { SECTION_NAMES, type SectionName, viewSection } from "./get-sections.js";
import type { PullRequest } from "./types.js";

/** An item of a section, or with no section the description, which comes first. */
interface Piece {
  pull: PullRequest;
  section?: SectionName;
  item?: unknown;
  /** The `from` of a chunk that would start with this piece. */
  start?(fitted: number): string | undefined;
}

/** The first letter of a chunk's `from` says which API gave the chunk before it. */
const BY_REST = "r";
const BY_GRAPHQL = "g";

/** GraphQL's answer, or else REST's. One cannot continue the other's list, so a read stays with the API that began it. */
async function ask(
  context: ReadContext,
  question: PullQuestion,
  from: string | undefined,
): Promise<PullAnswer & { api: string }> {
  try {
    if (!from?.startsWith(BY_REST))
      return { ...(await readPullByGraphql(context, question)), api: BY_GRAPHQL };
  } catch (error) {
    if (from !== undefined || !(isOverloaded(error) || hasCode(error, "unauthenticated"))) throw error;
  }
  return { ...(await readPullByRest(context, question)), api: BY_REST };
}

/**
 * The sections as one sequence. A chunk holds each section up to the first that has more, and the next starts
 * there. So a chunk's `from` is a letter for the API, that section's index, and the place in it.
 */
async function* pieces(
  context: ReadContext,
  number: number,
  included: SectionName[],
  start: string | undefined,
): AsyncGenerator<Chunk<Piece> & { pull: PullRequest }> {
  let from = start;
  do {
    const wanted = included.slice(Number(from?.[1] ?? 0));
    const listed = wanted.filter((name) => name !== "checks");
    const place = from?.slice(2);
    // A later page that starts at the top shows the rest of a description, which leaves room for little else.
    const window = from === undefined && context.continued ? { first: 1 } : windowAt(place);
    const question = { number, listed, withChecks: included.includes("checks"), window, place };
    const { pull, pageOf, api } = await ask(context, question, from);
    const items: Piece[] = from === undefined ? [{ pull }] : [];
    from = undefined;
    for (const section of wanted) {
      const named = (place: string | undefined): string | undefined =>
        place === undefined ? undefined : `${api}${included.indexOf(section)}${place}`;
      const page = await pageOf(section);
      items.push(
        ...page.items.map((item, index) => ({
          pull,
          section,
          item,
          start: (fitted: number) => named(page.startAt?.(index, fitted)),
        })),
      );
      from = named(page.next);
      if (from !== undefined) break;
    }
    const startAt: Chunk<Piece>["startAt"] = (index, fitted) => items[index]?.start?.(fitted);
    yield { pull, items, next: from, startAt, version: `${api}${pull.headSha}`, incomplete: pull.incomplete };
  } while (from !== undefined);
}

function mergeability({
  state,
  mergeable,
  mergeState,
  mergedAt,
  mergeCommit,
}: PullRequest): string | undefined {
  if (mergedAt) return `merged ${day(mergedAt)}${mergeCommit ? ` as ${shortSha(mergeCommit)}` : ""}`;
  if (state !== "open") return undefined;
  if (mergeable === null) return "mergeability not computed yet";
  return mergeable ? `no conflicts, merge state ${mergeState}` : "has conflicts";
}

/** `pulls.diff` has the files, and few tasks need the commits, so a model gets them only by asking. */
const ONLY_COUNTED: SectionName[] = ["commits", "files"];

function showsDescription(include: readonly string[] = []): boolean {
  return include.length === 0 || include.includes("description");
}

function checksFact({ checksVerdict, checksCounts }: PullRequest): string | undefined {
  const tally = checksCounts && tallyOf(checksCounts);
  return checksVerdict && `checks: ${checksVerdict}${tally ? ` (${tally})` : ""}`;
}

function overview(pull: PullRequest, repo = "", include?: readonly string[]): View {
  const isFork = !sameName(pull.headRepo ?? "", repo);
  const source = `${isFork ? `${pull.headRepo ?? "(deleted fork)"}:` : ""}${pull.headBranch}`;
  const body = facts(
    `${pull.draft ? "draft, " : ""}${pull.state}`,
    line`${byline(pull)} ${day(pull.createdAt)}`,
    line`${isFork ? namedBy(authorOf(pull), source) : identifier(source)} into ${identifier(pull.base)}`,
    `head ${shortSha(pull.headSha)}`,
    `${plural(pull.changedFiles, "file")} +${pull.additions} -${pull.deletions}`,
    pull.commitCount !== undefined && plural(pull.commitCount, "commit"),
    mergeability(pull),
    pull.mergeWait && (pull.mergeWait === "queued" ? "in the merge queue" : "auto-merge on"),
    pull.reviewDecision && `review: ${pull.reviewDecision}`,
    checksFact(pull),
    listed("labels", pull.labels),
    listed("assignees", pull.assignees),
    listed("awaiting", [
      ...pull.reviewers,
      ...(pull.reviewerTeams ? [plural(pull.reviewerTeams, "team")] : []),
    ]),
    pull.milestone && line`milestone: ${pull.milestone}`,
  );
  return [
    line`# #${pull.number} ${writtenBy(authorOf(pull), pull.title)}`,
    body,
    ...(pull.checksNotes ?? []).map(notice),
    showsDescription(include) && {
      body: pull.body,
      author: authorOf(pull),
      shows: seenBody(pull.number, pull.body).name,
    },
  ];
}

export const get = defineRead({
  description: "Read a pull request.",
  brief: "",
  details:
    "It gives the head SHA and mergeability too. An ordinary pull request takes one request. A huge one continues through `next`. If GraphQL does not answer, REST gives all but the threads.",
  input: () =>
    z.strictObject({
      ...onPull(),
      include: optional(
        z
          .array(z.enum(["description", "files", "comments", "threads", "reviews", "commits", "checks"]))
          .max(20),
        "The sections to read. Default: all, but a tool only counts the files and commits. A tool that is given sections shows the description only if it is among them.",
        "default all but files, commits",
      ),
      ...unfoldable(),
      ...continued(),
    }),
  presets: ["review", "author"],
  tokenScopes: "Pull requests: read; Contents, Checks, Actions and Commit statuses: read for their sections",
  permissions: { "gh.read pr": ({ number }) => number },

  async read({ number, include }, context): Promise<PullRequest> {
    const included = SECTION_NAMES.filter(
      (name) => include?.includes(name) ?? !(context.forModel && ONLY_COUNTED.includes(name)),
    );
    let latest!: PullRequest;
    const { items, ...page } = await context.take<Piece>({
      reserve: 100,
      async *chunks(from) {
        for await (const chunk of pieces(context, number, included, from)) {
          latest = chunk.pull;
          yield chunk;
        }
      },
      view: ({ pull, section, item }) =>
        section ? viewSection(section, [item], pull) : overview(pull, context.repo.fullName, include),
    });
    const itemsOf = (name: SectionName): unknown[] =>
      items.filter(({ section }) => section === name).map(({ item }) => item);
    const pull: PullRequest = {
      ...latest,
      ...Object.fromEntries(included.map((name) => [name, itemsOf(name)])),
      ...page,
    };
    if (items.some(({ section }) => !section)) {
      context.seen.show(seenTitle(number, pull.title), seenHead(number, pull.headSha));
      if (!context.forModel || showsDescription(include)) context.seen.show(seenBody(number, pull.body));
    }
    context.seen.show(...seenComments(pull.comments ?? []));
    context.seen.show(...seenComments(pull.threads?.flatMap(({ comments }) => comments) ?? []));
    return pull;
  },

  render: (pull, { repo, include }, page) => [
    ...(page.continued ? [line`# #${pull.number} continued`] : overview(pull, repo, include)),
    ...SECTION_NAMES.flatMap((name) => {
      const view = viewSection(name, pull[name] ?? [], pull);
      return view.some(Boolean) ? [line`## ${name}`, ...view] : [];
    }),
    notice(pull.incomplete),
  ],
});
