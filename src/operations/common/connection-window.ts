import type { Chunk } from "../../core/sequence.js";
import { type Connection, nextOf, PAGE_INFO } from "./graphql.js";

/*
 * GraphQL has no ETags, so whatever a page fetches and does not show is downloaded again for the next page.
 * A cursor therefore names the very node to go on from, and asks for only a few more nodes than the last page held.
 */

/** The part of a connection that one request asks for. */
export interface Window {
  first: number;
  after?: string;
}

const MOST_NODES = 100;
/** How fast a window grows within one call, when the page has room for more. */
const GROWTH = 4;

/** What to select on a connection, beside its nodes. */
export const POSITIONS = `${PAGE_INFO} edges{cursor}`;

/** A window as a cursor holds it: GitHub's cursor, with `size:` before it unless the window is full size. */
function nameOf({ first, after = "" }: Window): string {
  return first < MOST_NODES ? `${first}:${after}` : after;
}

export function windowAt(name = ""): Window {
  const [, first, after] = /^(?:(\d\d?):)?(.*)$/s.exec(name) ?? [];
  return { first: Number(first) || MOST_NODES, after: after || undefined };
}

/** The items that the wanted nodes become, and where to go on after any of them. */
export async function chunkOf<Node, Item>(
  connection: (Connection<Node> & { edges?: ({ cursor: string } | null)[] | null }) | null | undefined,
  window: Window,
  toItem: (node: Node) => Item | Promise<Item>,
  isWanted: (node: Node) => boolean = () => true,
): Promise<Chunk<Item> & Required<Pick<Chunk<Item>, "startAt">>> {
  const wanted = (connection?.nodes ?? []).flatMap((node, place) =>
    node !== null && isWanted(node) ? [{ node, place }] : [],
  );
  const after = nextOf(connection);
  return {
    items: await Promise.all(wanted.map(({ node }) => toItem(node))),
    next: after && nameOf({ first: window.first * GROWTH, after }),
    startAt(index, fitted) {
      const place = wanted[index]?.place ?? 0;
      if (!connection?.edges) return undefined;
      // The edge of a node that the token may not read can be null.
      const before = connection.edges.slice(0, place).findLast(Boolean)?.cursor;
      return nameOf({ first: Math.ceil(1.5 * fitted), after: before ?? window.after });
    },
  };
}
