import type { Source } from "../../define/operation.js";
import { type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import { queryPull } from "../common/pull.js";

/** All of a pull request's reviews or threads, up to the page limit. */
export async function queryAllNodes<Node>(
  source: Source,
  number: number,
  connection: "reviews" | "reviewThreads",
  fields: string,
): Promise<{ nodes: Node[]; isCut: boolean }> {
  const nodes: Node[] = [];
  let after: string | undefined;
  let pages = 0;
  do {
    const { page } = await queryPull<{ page: Connection<Node> }>(source, number, {
      fields: `page:${connection}(first:100,after:$after){${PAGE_INFO} nodes{${fields}}}`,
      variables: { after: ["String", after] },
    });
    nodes.push(...nodesOf(page));
    after = nextOf(page);
  } while (after && ++pages < source.limits.maxPages);
  return { nodes, isCut: after !== undefined };
}
