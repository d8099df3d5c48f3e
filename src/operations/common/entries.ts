import type { Source } from "../../define/operation.js";
import { queryCommit } from "./commit-query.js";
import type { Entries, PathEntry, WantedPaths } from "./entry.js";
import { queryRepository, type RepositoryQuery } from "./graphql.js";
import { noSuchRef } from "./pin-ref.js";
import { getCommit, getEntries } from "./rest-entries.js";
import { queryOrGet } from "./shortcut.js";

export type RawEntries = Record<`entry${number}`, PathEntry | null | undefined>;

/** GitHub gives up on a query that asks for too much. */
export const MOST_PATHS_IN_QUERY = 300;
/** A query for no more than these can share its request. */
const FEW_PATHS = 100;

/**
 * Asks a commit for what is at each path: `files` with their text, `others` without.
 * @param variable Starts the name of each variable.
 */
export function entriesQuery(
  files: readonly string[],
  others: readonly string[],
  variable = "path",
): RepositoryQuery {
  const paths = [...files, ...others];
  const blob = " object{...on Blob{byteSize text}}";
  return {
    fields: paths
      .map(
        (_, index) =>
          `entry${index}:file(path:$${variable}${index}){mode oid${index < files.length ? blob : ""}}`,
      )
      .join(" "),
    variables: Object.fromEntries(paths.map((path, index) => [`${variable}${index}`, ["String!", path]])),
    tolerate: ({ type, path }) => type === "NOT_FOUND" && /^entry\d+$/.test(String(path?.at(-1))),
  };
}

/** @param paths In the order of the query. */
export function entriesOf(raw: RawEntries | undefined, paths: readonly string[]): Entries {
  return new Map(paths.map((path, index) => [path, raw?.[`entry${index}`] ?? undefined]));
}

/**
 * {@link entriesQuery} on its own. Undefined if `revision` names no commit.
 * @param options `areShort` says that the files hold little text.
 */
export async function queryEntries(
  source: Source,
  revision: string,
  { files = [], others = [] }: WantedPaths,
  { areShort = false } = {},
): Promise<Entries | undefined> {
  const paths = [...files, ...others];
  async function readPart(at: string, start: number): Promise<{ oid?: string; entries: Entries }> {
    const part = paths.slice(start, start + MOST_PATHS_IN_QUERY);
    const withText = Math.max(0, files.length - start);
    const query = entriesQuery(part.slice(0, withText), part.slice(withText));
    const { commit } = await queryCommit<RawEntries>(source, at, {
      ...query,
      isSmall: areShort && paths.length <= FEW_PATHS,
    });
    if (!commit && start > 0) throw noSuchRef(source.repo, at);
    return { oid: commit?.oid, entries: entriesOf(commit ?? undefined, part) };
  }
  const first = await readPart(revision, 0);
  if (!first.oid) return undefined;
  const later = [];
  for (let start = MOST_PATHS_IN_QUERY; start < paths.length; start += MOST_PATHS_IN_QUERY)
    later.push(readPart(first.oid, start));
  return new Map([first, ...(await Promise.all(later))].flatMap(({ entries }) => [...entries]));
}

/** {@link queryEntries}, or the same from REST. For a caller that has no cheaper way of its own to do without GraphQL. */
export function readEntries(
  source: Source,
  revision: string,
  paths: WantedPaths,
): Promise<Entries | undefined> {
  return queryOrGet(
    () => queryEntries(source, revision, paths),
    async () => {
      const commit = await getCommit(source, revision);
      return commit && getEntries(source, commit.oid, paths);
    },
  );
}

/** {@link readEntries} at several commits, which are named by their SHAs, in one request if the paths are few. */
export function readEntriesAt(
  source: Source,
  wanted: readonly (WantedPaths & { commit: string })[],
): Promise<(Entries | undefined)[]> {
  const count = wanted.flatMap(({ files = [], others = [] }) => [...files, ...others]).length;
  async function query(): Promise<(Entries | undefined)[]> {
    const parts = wanted.map(({ commit, files = [], others = [] }, index) => {
      const name = `commit${index}`;
      const { fields, variables, tolerate } = entriesQuery(files, others, `${name}path`);
      return {
        name,
        paths: [...files, ...others],
        fields: `${name}:object(expression:$${name}){...on Commit{oid ${fields}}}`,
        variables: { ...variables, [name]: ["String!", commit] },
        tolerate,
      };
    });
    const found = await queryRepository<Record<string, RawEntries | null>>(source, {
      fields: parts.map(({ fields }) => fields).join(" "),
      variables: Object.assign({}, ...parts.map(({ variables }) => variables)),
      tolerate: parts[0]?.tolerate,
      isSmall: count <= FEW_PATHS,
    });
    return parts.map(({ name, paths }) => (found[name] ? entriesOf(found[name], paths) : undefined));
  }
  const readEach = (): Promise<(Entries | undefined)[]> =>
    Promise.all(wanted.map(({ commit, ...paths }) => readEntries(source, commit, paths)));
  return count > MOST_PATHS_IN_QUERY ? readEach() : queryOrGet(query, readEach);
}
