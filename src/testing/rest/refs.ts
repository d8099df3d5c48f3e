import {
  type Context,
  created,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
} from "../http/context.js";
import { paged } from "../http/paging.js";
import { apiUrl, encodePath, webUrl } from "../shapes/accounts.js";
import { commitShape, gitNodeId, refShape } from "../shapes/git.js";
import { boundAppId, checkName, rulesetsOf } from "../state/branch-rules.js";
import { requirePush } from "./access.js";
import { checkNewRef, moveRef, removeRef, requireCommits } from "./git-guards.js";

const commitLink = (context: Context, sha: string) => ({
  sha,
  url: `${apiUrl(context, context.repo)}/commits/${sha}`,
});

const isProtected = ({ repo }: Context, branch: string) =>
  repo.protections.has(branch) || rulesetsOf(repo, branch).length > 0;

function branchShape(context: Context, name: string, sha: string) {
  const rules = context.repo.protections.get(name);
  const checks = (rules?.requiredChecks ?? []).map((check) => ({
    context: checkName(check),
    app_id: boundAppId(context.repo, check) ?? null,
  }));
  const contexts = checks.map((check) => check.context);
  return {
    name,
    commit: commitLink(context, sha),
    protected: isProtected(context, name),
    protection: {
      enabled: rules !== undefined,
      required_status_checks: { enforcement_level: contexts.length ? "everyone" : "off", contexts, checks },
    },
    protection_url: `${apiUrl(context, context.repo)}/branches/${encodePath(name)}/protection`,
  };
}

function refOf(context: Context): string {
  requireCommits(context);
  return `refs/${context.param("ref")}`;
}

function requireFullSha({ body }: Context): void {
  requireFields(body, "sha");
  if (!/^[0-9a-f]{40}$/.test(body.sha)) {
    refuse(422, "The sha parameter must be exactly 40 characters and contain only [0-9a-f].");
  }
}

export const refRoutes: Routes = {
  "GET ~/git/ref/{ref}": (context) => {
    const ref = refOf(context);
    if (context.repo.isUnseen(ref)) notFound();
    return refShape(context, context.repo, ref, context.repo.allRefs().get(ref) ?? notFound());
  },

  "GET ~/git/matching-refs/{ref}": (context) => {
    const prefix = refOf(context);
    return context.repo
      .refsUnder(prefix)
      .map(([rest, sha]) => refShape(context, context.repo, prefix + rest, sha));
  },

  "POST ~/git/refs": (context) => {
    const { repo, body } = context;
    requirePush(context);
    requireCommits(context);
    requireFields(body, "ref");
    requireFullSha(context);
    checkNewRef(repo, body.ref, body.sha);
    moveRef(context, repo, body.ref, body.sha);
    return created(refShape(context, repo, body.ref, body.sha));
  },

  "PATCH ~/git/refs/{ref}": (context) => {
    const { repo, body } = context;
    requirePush(context);
    const ref = refOf(context);
    requireFullSha(context);
    const before = repo.refs.get(ref) ?? refuse(422, "Reference does not exist");
    if (!repo.git.commits.has(body.sha)) refuse(422, "Object does not exist");
    if (!body.force && !repo.git.ancestors(body.sha).has(before)) refuse(422, "Update is not a fast forward");
    moveRef(context, repo, ref, body.sha);
    return refShape(context, repo, ref, body.sha);
  },

  "DELETE ~/git/refs/{ref}": (context) => {
    requirePush(context);
    removeRef(context.repo, refOf(context));
    return new Reply(204);
  },

  "GET ~/branches": (context) => {
    const { repo, query } = context;
    const branches = repo
      .refsUnder("refs/heads/")
      .filter(([name]) => !query.protected || String(isProtected(context, name)) === query.protected);
    return paged(context, branches, ([name, sha]) => branchShape(context, name, sha));
  },

  "GET ~/branches/{branch}": (context) => {
    const { repo } = context;
    const name = context.param("branch");
    const sha = repo.branch(name) ?? notFound("Branch not found");
    const path = encodePath(name);
    return {
      ...branchShape(context, name, sha),
      commit: commitShape(context, repo, repo.git.commit(sha)),
      _links: {
        self: `${apiUrl(context, repo)}/branches/${path}`,
        html: `${webUrl(context, repo)}/tree/${path}`,
      },
    };
  },

  "GET ~/tags": (context) => {
    const { repo } = context;
    const tags = repo.refsUnder("refs/tags/").sort(([a], [b]) => b.localeCompare(a, "en", { numeric: true }));
    return paged(context, tags, ([name, sha]) => ({
      name,
      zipball_url: `${apiUrl(context, repo)}/zipball/refs/tags/${encodePath(name)}`,
      tarball_url: `${apiUrl(context, repo)}/tarball/refs/tags/${encodePath(name)}`,
      commit: commitLink(context, repo.peel(sha)),
      node_id: gitNodeId("REF", repo, `refs/tags/${name}`),
    }));
  },
};
