import type { GraphQLResolveInfo } from "graphql";
import { compare } from "../collections.js";
import type { Json, View } from "../http/context.js";
import type { Repo } from "../state/repo.js";

/** A GraphQL object. Each field is a value, or a function of the field's arguments. */
export type Node = Record<string, unknown>;
export type Info = GraphQLResolveInfo;

/** Checks that the viewer may change the repository. `allowed` defaults to having push access. */
export type Authorize = (repo: Repo, allowed?: boolean) => void;
export type Mutation = (view: View, input: Json, authorize: Authorize) => Node;

export class TypedError extends Error {
  readonly type?: string;

  constructor(type: string | undefined, message: string) {
    super(message);
    this.type = type;
  }
}

export function fail(type: string | undefined, message: string): never {
  throw new TypedError(type, message);
}

export const upper = (text?: string | null) => text?.toUpperCase() ?? null;

const toCursor = (index: number) => btoa(`cursor:v2:${index}`);

function fromCursor(cursor: string): number {
  const index = /^cursor:v2:(\d+)$/.exec(Buffer.from(cursor, "base64").toString())?.[1];
  return index
    ? Number(index)
    : fail("INVALID_CURSOR_ARGUMENTS", `\`${cursor}\` does not appear to be a valid cursor.`);
}

/** A paged field. Only `totalCount` and the like may be read without `first` or `last`. */
export function connection<Item>(
  list: Item[] | ((args: Json) => Item[]),
  toNode: (item: Item) => unknown,
  extra: Node = {},
) {
  return (args: Json, { fieldName }: Info): Node => {
    const { first, last, after, before } = args;
    const [name, size] = typeof first === "number" ? ["first", first] : ["last", last ?? undefined];
    if (size < 1 || size > 100) {
      fail(
        "EXCESSIVE_PAGINATION",
        `Requesting ${size} records on the \`${fieldName}\` connection exceeds the \`${name}\` limit of 100 records.`,
      );
    }
    if (first && last) {
      fail(
        "INVALID_PAGINATION",
        `Passing both \`first\` and \`last\` to paginate the \`${fieldName}\` connection is not supported.`,
      );
    }
    const items = typeof list === "function" ? list(args) : list;
    let start = after ? fromCursor(after) + 1 : 0;
    let end = Math.min(before ? fromCursor(before) : items.length, items.length);
    if (first) end = Math.min(end, start + first);
    if (last) start = Math.max(start, end - last);
    const page = () => {
      if (size !== undefined) return items.slice(start, end).map((item) => toNode(item));
      fail(
        "MISSING_PAGINATION_BOUNDARIES",
        `You must provide a \`first\` or \`last\` value to properly paginate the \`${fieldName}\` connection.`,
      );
    };
    return {
      totalCount: items.length,
      nodes: page,
      edges: () => page().map((node, index) => ({ node, cursor: toCursor(start + index) })),
      pageInfo: {
        hasNextPage: end < items.length,
        hasPreviousPage: start > 0,
        startCursor: start < end ? toCursor(start) : null,
        endCursor: start < end ? toCursor(end - 1) : null,
      },
      ...extra,
    };
  };
}

/** Applies an `orderBy` argument. Items keep their order for a field that `keys` lacks. */
export function ordered<Item>(
  items: Item[],
  orderBy: Json,
  keys: Record<string, (item: Item) => string | number> = {},
) {
  const key = keys[orderBy?.field] ?? (() => 0);
  const sorted = items.toSorted((a, b) => compare(key(a), key(b)));
  return orderBy?.direction === "DESC" ? sorted.reverse() : sorted;
}

export const loginOf = ({ credential }: View) => credential?.user ?? "";

/** For a list in which one node can fail alone: graphql-js gives null and an error for an `Error` in its place. */
export function nodeOrError(make: () => Node): unknown {
  try {
    return make();
  } catch (error) {
    return error;
  }
}
