import type { DocumentNode, GraphQLError, GraphQLSchema } from "graphql";
import { cached } from "../collections.js";
import type { Json } from "../http/context.js";
import { graphql, missingPeers, readSchema } from "./peers.js";

interface Prepared {
  document?: DocumentNode;
  errors: readonly GraphQLError[];
}

/** GitHub accepts this: every `gh issue view` asks for `state` on both sides of `issueOrPullRequest`. */
const TOLERATED =
  /^Fields "state" conflict because they return conflicting types "IssueState!" and "PullRequestState!"/;

const prepared = new Map<string, Prepared>();
let built: GraphQLSchema | undefined;

export function schema(): GraphQLSchema {
  if (!built) {
    const { buildClientSchema, GraphQLFloat, isObjectType } = graphql();
    built = buildClientSchema(readSchema(), { assumeValid: true });
    // GitHub declares these as Int, yet sends values past 32 bits, which graphql-js would refuse.
    for (const type of Object.values(built.getTypeMap())) {
      const field = isObjectType(type) && type.getFields().databaseId;
      if (field) field.type = GraphQLFloat;
    }
  }
  return built;
}

export function prepare(query: string): Prepared {
  return cached(prepared, query, () => {
    const { parse, validate } = graphql();
    try {
      const document = parse(query);
      return {
        document,
        errors: validate(schema(), document).filter(({ message }) => !TOLERATED.test(message)),
      };
    } catch (error) {
      return { errors: [error as GraphQLError] };
    }
  });
}

export function describeOperation(body: Json): { write: boolean; fields: string[] } {
  if (missingPeers()) return { write: false, fields: [] };
  const { getOperationAST, Kind } = graphql();
  const document = typeof body?.query === "string" ? prepare(body.query).document : undefined;
  const operation = document && getOperationAST(document, body.operationName);
  const selections = operation?.selectionSet.selections ?? [];
  return {
    write: operation?.operation === "mutation",
    fields: selections.flatMap((selection) => (selection.kind === Kind.FIELD ? [selection.name.value] : [])),
  };
}
