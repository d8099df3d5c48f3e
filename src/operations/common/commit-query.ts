import type { Source } from "../../define/operation.js";
import { queryRepository, type RepositoryQuery } from "./graphql.js";
import { pinRef } from "./pin-ref.js";

/** A tag can point at another tag. */
const MOST_TAGS = 5;

/**
 * Queries the commit that a revision names. It is null if there is none. An annotated tag is an object of its own, so
 * it costs a second request.
 * @param beside Fields of the repository, for the same request.
 */
export async function queryCommit<Fields, Beside = unknown>(
  source: Source,
  revision: string,
  { fields, variables, ...options }: RepositoryQuery,
  beside = "",
): Promise<Beside & { commit: (Fields & { oid: string }) | null }> {
  let expression = await pinRef(source, revision);
  for (let tags = 0; ; tags++) {
    const found = await queryRepository<
      Beside & { commit: (Fields & { oid: string; target?: { oid: string } }) | null }
    >(source, {
      fields: `${beside} commit:object(expression:$commit){...on Tag{target{oid}} ...on Commit{oid ${fields}}}`,
      variables: { ...variables, commit: ["String!", expression] },
      ...options,
    });
    const target = found.commit?.target?.oid;
    if (!target || tags === MOST_TAGS) return found.commit?.oid ? found : { ...found, commit: null };
    expression = target;
  }
}
