import type { QueryOptions } from "../../core/api.js";
import { GitHubError } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import type { Source } from "../../define/operation.js";
import type { Association } from "../types.js";

export interface Connection<Node> {
  totalCount?: number;
  nodes: (Node | null)[] | null;
  pageInfo?: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = "pageInfo{hasNextPage endCursor}";

export function nodesOf<Node>(connection: Connection<Node> | null | undefined): Node[] {
  return connection?.nodes?.filter((node) => node !== null) ?? [];
}

/** Whether it holds every node. The query must have asked for `totalCount`. */
export function holdsAll(connection: Connection<unknown> | null | undefined): boolean {
  return nodesOf(connection).length === connection?.totalCount;
}

export function nextOf(connection: Connection<unknown> | null | undefined): string | undefined {
  return (connection?.pageInfo?.hasNextPage && connection.pageInfo.endCursor) || undefined;
}

export interface RawActor {
  __typename?: string;
  login: string;
}

/** Who wrote an issue, a pull request, a comment or a review, and who last edited it. */
export const AUTHOR = "author{__typename login} authorAssociation editor{__typename login}";

export interface AuthoredNode {
  author: RawActor | null;
  authorAssociation?: Association;
}

/** GraphQL leaves off the `[bot]` that REST shows, which would let an app pass for a person of the same name. */
export function loginOf(actor: RawActor | null | undefined): string | null {
  if (!actor) return null;
  return actor.__typename === "Bot" && !actor.login.endsWith("[bot]") ? `${actor.login}[bot]` : actor.login;
}

export interface RepositoryQuery extends QueryOptions {
  /** The fields to select on the repository. */
  fields: string;
  /** Each variable's GraphQL type and value. */
  variables?: Record<string, [type: string, value: unknown]>;
}

/** Variables that are all required strings. */
export function stringVariables(values: Record<string, unknown>): NonNullable<RepositoryQuery["variables"]> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, ["String!", value]]));
}

/** Typed variables as a query declares them, and as they are sent. */
export function splitVariables(variables: RepositoryQuery["variables"] = {}): {
  declarations: string;
  values: Record<string, unknown>;
} {
  const entries = Object.entries(variables);
  return {
    declarations: entries.map(([name, [type]]) => `$${name}:${type}`).join(","),
    values: Object.fromEntries(entries.map(([name, [, value]]) => [name, value])),
  };
}

/** Queries one repository. GraphQL follows a rename without a word, so this fails with `moved` as REST does. */
export async function queryRepository<Data>(
  { api, repo }: Source,
  { fields, variables, ...options }: RepositoryQuery,
): Promise<Data> {
  const { declarations, values } = splitVariables({
    owner: ["String!", repo.owner],
    name: ["String!", repo.name],
    ...variables,
  });
  const { repository } = await api.query<{ repository: (Data & { nameWithOwner: string }) | null }>(
    `query(${declarations}){repository(owner:$owner,name:$name){nameWithOwner ${fields}}}`,
    values,
    options,
  );
  if (!repository)
    throw new GitHubError("not_found", `${repo.fullName} does not exist, or the token cannot see it.`);
  if (!sameName(repository.nameWithOwner, repo.fullName)) {
    throw new GitHubError("moved", `${repo.fullName} is now ${repository.nameWithOwner}. Use that name.`, {
      movedTo: { repo: repository.nameWithOwner },
    });
  }
  return repository;
}
