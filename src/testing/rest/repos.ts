import {
  type Context,
  notAccessible,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireCredential,
} from "../http/context.js";
import { paged, sortBy } from "../http/paging.js";
import { type Bucket, quotaShape } from "../http/quota.js";
import { fullRepoShape, listedRepoShape, profileShape, pushedAt, userShape } from "../shapes/accounts.js";
import type { Repo } from "../state/repo.js";
import { canPush, canSee, sameName } from "../state/world.js";

function requireUser(context: Context): void {
  if (requireCredential(context).kind === "installation") notAccessible(context, "metadata=read");
}

const account = ({ world }: Context, login: string) => world.users.get(login.toLowerCase()) ?? notFound();

function affiliationWith({ world, login }: Context, { owner }: Repo): string {
  if (sameName(owner, login)) return "owner";
  return world.user(owner).type === "Organization" ? "organization_member" : "collaborator";
}

function listRepos(
  context: Context,
  keep: (repo: Repo) => boolean,
  wrap?: (rows: unknown[], total: number) => unknown,
) {
  const {
    sort = context.param("org") ? "created" : "full_name",
    direction,
    type,
    visibility = type,
  } = context.query;
  const repos = context.world.repos.filter(
    (repo) =>
      canSee(context.credential, repo) && keep(repo) && visibility !== (repo.private ? "public" : "private"),
  );
  const key = (repo: Repo) =>
    sort === "full_name" ? repo.fullName.toLowerCase() : sort === "created" ? repo.createdAt : pushedAt(repo);
  const sorted = sortBy(repos, key, direction ?? (sort === "full_name" ? "asc" : "desc"));
  return paged(
    context,
    sorted,
    (repo) => listedRepoShape(context, repo),
    wrap && ((rows) => wrap(rows, repos.length)),
  );
}

export const repoRoutes: Routes = {
  "GET /user": (context) => {
    requireUser(context);
    return profileShape(context, context.login);
  },

  "GET /users/{username}": (context) =>
    profileShape(context, account(context, context.param("username")).login),

  "GET /rate_limit": ({ quotas, credential }) => {
    if (!quotas.enabled) notFound("Rate limiting is not enabled.");
    const buckets: Bucket[] = ["core", "search", "graphql", "code_search"];
    const resources = Object.fromEntries(
      buckets.map((name) => [name, quotaShape(quotas.of(credential?.token, name))]),
    );
    return { resources, rate: resources.core };
  },

  "GET /meta": ({ world }) => ({
    verifiable_password_authentication: false,
    installed_version: world.serverVersion,
  }),

  "GET /user/repos": (context) => {
    requireUser(context);
    const { affiliation = "owner,collaborator,organization_member" } = context.query;
    return listRepos(
      context,
      (repo) => repo.access !== "none" && affiliation.split(",").includes(affiliationWith(context, repo)),
    );
  },

  "GET /installation/repositories": (context) => {
    if (context.credential?.kind !== "installation") {
      refuse(
        403,
        "You must authenticate with an installation access token in order to list repositories for an installation.",
      );
    }
    return listRepos(
      context,
      (repo) => repo.access !== "none",
      (repositories, total_count) => ({ total_count, repository_selection: "selected", repositories }),
    );
  },

  // Public repositories only, even for their owner.
  "GET /users/{username}/repos": (context) => {
    const { login } = account(context, context.param("username"));
    return listRepos(context, (repo) => sameName(repo.owner, login) && !repo.private);
  },

  "GET /orgs/{org}/repos": (context) => {
    const { login, type } = account(context, context.param("org"));
    if (type !== "Organization") notFound();
    return listRepos(context, (repo) => sameName(repo.owner, login));
  },

  "GET ~": (context) => fullRepoShape(context, context.repo),

  "GET ~/collaborators/{username}/permission": (context) => {
    const { repo, world } = context;
    const credential = requireCredential(context);
    if (credential.kind !== "installation" && !canPush(credential, repo))
      refuse(403, "Must have push access to view collaborator permission.");
    const name = context.param("username");
    const { login } =
      world.users.has(name.toLowerCase()) || repo.roleOf(name)
        ? world.user(name)
        : notFound(`${name} is not a user`);
    const role = repo.roleOf(login) ?? (repo.private ? "" : "read");
    const permission = {
      "": "none",
      read: "read",
      triage: "read",
      write: "write",
      maintain: "write",
      admin: "admin",
    }[role];
    return { permission, role_name: role, user: { ...userShape(context, login), role_name: role } };
  },

  "GET ~/assignees": (context) =>
    paged(context, context.repo.assignable, (login) => userShape(context, login)),

  "GET ~/assignees/{assignee}": ({ repo, param }) =>
    repo.assignable.some((login) => sameName(login, param("assignee"))) ? new Reply(204) : notFound(),
};
