import * as z from "zod";
import { invalidInput } from "../../core/errors.js";
import { hasWindowsSeparator, USE_SLASHES } from "../../core/path-patterns.js";
import { route } from "../../core/route.js";
import { isoSeconds } from "../../core/values.js";
import { fileOrFolder, inRepo, nonBlank, optional, paged, text, timestamp } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { defineList, restChunks, type Table } from "../../define/list.js";
import { viewerLogin } from "../../define/viewer.js";
import { queryRepository } from "../common/graphql.js";
import { pinRef } from "../common/pin-ref.js";
import { atRef, explainRevision, isEmptyRepository } from "../common/revision.js";
import { columnsFor } from "../common/show.js";
import { ME } from "../common/users.js";
import { lookUpHint } from "../files/nearest.js";
import { commitTable, type RawCommit, toCommit } from "./commit.js";
import { COMMIT_COLUMNS, checkCommitShow, commitShow, detailCommits, mostChanged } from "./rows.js";
import type { CommitRow } from "./types.js";

interface Counted {
  history?: { totalCount: number };
}

export const list = defineList({
  description: "List commits, newest first.",
  brief: "",
  input: () =>
    z.strictObject({
      ...inRepo(),
      ...atRef(),
      path: optional(fileOrFolder(), "Only commits that change this file or folder."),
      author: optional(
        ofKind("login", nonBlank(text(256))),
        "Only commits by this login or email address, or by `@me`.",
      ),
      since: optional(timestamp(), "Only commits from this date (UTC) or time on.", "date"),
      show: commitShow(),
      ...paged(),
    }),
  presets: ["release"],
  tokenScopes: "Contents: read",
  permissions: { "git.read contents": "*" },
  noun: "commits",
  check: (input) => checkCommitShow(input),
  show: commitTable as Table<CommitRow>,
  async *chunks({ ref, path, author, since }, context, paging) {
    const { api, repo } = context;
    const query = {
      sha: await pinRef(context, ref),
      path,
      author: author === ME ? await viewerLogin(api) : author,
      since: since && isoSeconds(since),
    };
    try {
      const chunks = restChunks(
        api,
        route`/repos/${repo}/commits`,
        { ...paging, query, shape: ["sha"] },
        (raw: RawCommit[]): CommitRow[] => {
          // GitHub answers a path that never existed with an empty list.
          if (raw.length === 0 && path && hasWindowsSeparator(path))
            throw invalidInput(`path: ${USE_SLASHES}`);
          if (raw.length === 0 && path?.includes("*"))
            throw invalidInput("path: must be one file or folder, not a glob");
          return raw.map(toCommit);
        },
      );
      for await (const chunk of chunks) {
        // With another filter, a file that has been deleted could pass for a mistyped one.
        const isUnknownPath = path && chunk.items.length === 0 && !author && !since;
        const hint = isUnknownPath && (await lookUpHint(context, query.sha, path));
        yield hint ? { ...chunk, incomplete: `No commit has that path.${hint}` } : chunk;
      }
    } catch (error) {
      if (!isEmptyRepository(error)) throw explainRevision(error, repo, { ref });
      yield { items: [], incomplete: "The repository is empty." };
    }
  },
  async count({ ref, path, author, since }, context) {
    // GraphQL takes an author only by id or by address, and finds other commits by them than REST does.
    if (author) return undefined;
    const history = "...on Commit{history(path:$path,since:$since){totalCount}}";
    const { object } = await queryRepository<{ object: (Counted & { target?: Counted }) | null }>(context, {
      fields: `object(expression:$ref){${history} ...on Tag{target{${history}}}}`,
      variables: {
        ref: ["String!", (await pinRef(context, ref)) ?? "HEAD"],
        path: ["String", path],
        since: ["GitTimestamp", since && isoSeconds(since)],
      },
      isOptional: true,
    });
    return (object?.target ?? object)?.history?.totalCount;
  },
  detail: (commits: CommitRow[], { show }, context) => detailCommits(context, commits, show),
  moreColumns: ({ show }) => columnsFor(COMMIT_COLUMNS, show),
  summary: ({ show }) => (show?.includes("files") ? mostChanged : undefined),
});
