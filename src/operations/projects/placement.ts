import type { Reader } from "../../core/api.js";
import { parseRepo, type Repo } from "../../core/names.js";
import { type Connection, nodesOf } from "../common/graphql.js";
import { VALUES, type WithValues } from "./fields.js";
import { explainProjectRefusal, toleratingRefusedNodes } from "./project.js";

/** An issue or pull request, as `owner/name#7` or its address. */
const ITEM =
  /^(?:([\w-]+\/[\w.-]+)#|https?:\/\/([^/]+)\/([\w-]+\/[\w.-]+)\/(?:issues|pull)\/)([1-9]\d{0,8})(?:[/?#].*)?$/;
const ROW_ID = /^PVTI_[\w-]+$/;

export interface ItemReference {
  repo: Repo;
  number: number;
  host?: string;
}

export function parseItem(text: string): ItemReference | undefined {
  const [, short, host, long, number] = ITEM.exec(text) ?? [];
  const repo = parseRepo(short ?? long ?? "");
  return repo && { repo, number: Number(number), host };
}

export function isItem(text: string): boolean {
  return ROW_ID.test(text) || parseItem(text) !== undefined;
}

/** An item's place in one project. */
interface Row extends WithValues {
  id: string;
  type: string;
  project: { id: string };
}

const ROW = `id type project{id} ${VALUES}`;
export const ROWS = `projectItems(first:100,includeArchived:true){nodes{${ROW}}}`;

export interface WithRows {
  projectItems?: Connection<Row> | null;
}

export function rowIn(projectId: string, node: (WithRows & Partial<Row>) | null): Row | undefined {
  const rows = node?.project ? [node as Row] : nodesOf(node?.projectItems);
  return rows.find(({ project }) => project.id === projectId);
}

/** @param id Of a row, or of an issue or pull request. */
export async function readPlaces(api: Reader, id: string): Promise<(WithRows & Partial<Row>) | null> {
  const { node } = await api
    .query<{ node: WithRows & Partial<Row> }>(
      `query($id:ID!){node(id:$id){...on ProjectV2Item{${ROW}} ...on Issue{${ROWS}} ...on PullRequest{${ROWS}}}}`,
      { id },
      { tolerate: (error) => error.type === "NOT_FOUND" || toleratingRefusedNodes(error) },
    )
    .catch(explainProjectRefusal);
  return node;
}
