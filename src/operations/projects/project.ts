import type { QueryOptions, Reader } from "../../core/api.js";
import { GitHubError } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { documented, itemNumber } from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import { needFor } from "../../permissions/needs.js";
import { ownerName } from "../common/across-repos.js";
import { advising } from "../common/advice.js";
import { type RepositoryQuery, splitVariables } from "../common/graphql.js";
import type { ProjectSummary } from "./types.js";

export const ofOwner = lazy(() => ({
  org: documented(ownerName(), "The organisation or user that owns the projects.", "or user"),
}));

export const onProject = lazy(() => ({
  ...ofOwner(),
  project: documented(itemNumber(), "The project's number.", "number"),
}));

export const PROJECT_ADVICE =
  "Projects take a classic token with the scope project (read:project to read), or an organisation's permission Projects. Actions' own token cannot have them, and a fine-grained one cannot reach a user's.";

export const explainProjectRefusal = advising(PROJECT_ADVICE, "forbidden", "not_found");

// `title` is renamed because pipeline/trust takes any `title` without an author for an outsider's text, while only a
// project's writers can choose this one.
export const PROJECT_FIELDS = "id number name:title shortDescription closed public url";

export interface ProjectNode {
  id: string;
  number: number;
  name: string;
  shortDescription: string | null;
  closed: boolean;
  public: boolean;
  url: string;
}

export function toProjectSummary(node: ProjectNode): ProjectSummary {
  return {
    number: node.number,
    title: node.name,
    description: node.shortDescription || null,
    state: node.closed ? "closed" : "open",
    public: node.public,
    url: node.url,
  };
}

/** Whether the project may be shown. If so, it counts as read, as private or public as it is. */
export function admitProject({ admit }: Context, org: string, project: ProjectNode): boolean {
  return admit(needFor("project.read project", { owner: org, name: "*" }, [project.number]), !project.public);
}

export async function queryOwner<Data>(
  api: Reader,
  org: string,
  { fields, variables, tolerate }: RepositoryQuery,
): Promise<Data> {
  const { declarations, values } = splitVariables({ org: ["String!", org], ...variables });
  const { repositoryOwner } = await api
    .query<{ repositoryOwner: Data | null }>(
      `query(${declarations}){repositoryOwner(login:$org){login ...on ProjectV2Owner{${fields}}}}`,
      values,
      { tolerate },
    )
    .catch(explainProjectRefusal);
  if (repositoryOwner) return repositoryOwner;
  throw new GitHubError("not_found", `There is no organisation or user ${org}.`);
}

export async function queryProject<Data>(
  api: Reader,
  { org, project }: { org: string; project: number },
  { fields, variables, tolerate }: RepositoryQuery,
): Promise<ProjectNode & Data> {
  const { projectV2 } = await queryOwner<{ projectV2: (ProjectNode & Data) | null }>(api, org, {
    fields: `projectV2(number:$project){${PROJECT_FIELDS} ${fields}}`,
    variables: { project: ["Int!", project], ...variables },
    tolerate,
  });
  return (
    projectV2 ?? explainProjectRefusal(new GitHubError("not_found", `${org} has no project ${project}.`))
  );
}

/** Lets a query go on without the single things that the token may not read. */
export const toleratingRefusedNodes: NonNullable<QueryOptions["tolerate"]> = ({ type, path = [] }) =>
  type === "FORBIDDEN" && path.includes("nodes");
