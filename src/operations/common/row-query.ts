import { parseRepo } from "../../core/names.js";
import type { Source } from "../../define/operation.js";
import { inBatches } from "./show.js";

/** One row's question: a field of its repository. */
interface RowQuestion {
  /** `owner/name`. */
  repo: string;
  /** Such as `issue(number:7)`. Nothing that a user wrote may be in it. */
  field: string;
}

type Answers = Record<string, Record<string, unknown> | null>;

async function queryBatch<Node>(
  { api }: Source,
  rows: RowQuestion[],
  fragment: string,
): Promise<(Node | undefined)[]> {
  const repos = [...new Set(rows.map(({ repo }) => repo))];
  const selections = repos.map((fullName, place) => {
    const { owner, name } = parseRepo(fullName) ?? {};
    const fields = rows.map(({ repo, field }, index) =>
      repo === fullName ? `n${index}:${field}{...Row}` : "",
    );
    return `r${place}:repository(owner:"${owner}",name:"${name}"){${fields.join(" ")}}`;
  });
  const refused: (string | number)[][] = [];
  const data = await api.query<Record<string, Answers | null>>(
    `query{${selections.join(" ")}} fragment Row on ${fragment}`,
    {},
    {
      tolerate: ({ type, path }) =>
        (type === "FORBIDDEN" || type === "NOT_FOUND") && refused.push(path ?? []) > 0,
    },
  );
  return rows.map(({ repo }, index) => {
    const node = data[`r${repos.indexOf(repo)}`]?.[`n${index}`];
    const isWhole = ([name]: [string, unknown]): boolean =>
      !refused.some(([, row, field]) => row === `n${index}` && field === name);
    return node ? (Object.fromEntries(Object.entries(node).filter(isWhole)) as Node) : undefined;
  });
}

/**
 * The same fields of many rows, which may lie in several repositories. A field that GitHub refused in part is absent,
 * and a row is undefined if GitHub did not answer for it.
 * @param fragment A type and its fields, such as `Issue{title}`.
 */
export function queryRows<Node>(
  source: Source,
  rows: readonly RowQuestion[],
  fragment: string,
  rowsAtOnce = 50,
): Promise<(Partial<Node> | undefined)[]> {
  return inBatches(rows, rowsAtOnce, (batch) => queryBatch<Partial<Node>>(source, batch, fragment));
}
