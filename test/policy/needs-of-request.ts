import type { LoggedRequest, Repo, Sandbox } from "hubkeep/testing";
import { SCENARIOS } from "../../src/testing/scenarios/index.js";
import { onItem } from "../../src/testing/scenarios/shared.js";
import type { Need } from "../../src/testing/scenarios/types.js";

/** What scenarios say of their own routes and mutations. Those that many operations share are judged below. */
const STATED = new Map(
  [...SCENARIOS.values()].flatMap(({ needs = {} }) =>
    Object.entries(needs).map(([key, judge]) => [key.replace("~", "/repos/{owner}/{repo}"), judge]),
  ),
);

const ITEM_WRITE =
  /^(?:issues|pulls)\/(\d+)(?:\/(?:comments|labels|labels\/.+|assignees|requested_reviewers|comments\/\d+\/replies))?$/;

const KINDS_OF_FIELDS = {
  labels: "label",
  assignees: "assign",
  state: "close",
  state_reason: "close",
  duplicate_issue_id: "close",
};

/** The kinds of write that a request to an item makes, by the part of the item that it addresses or by its fields. */
function kindsOfItemWrite(part: string | undefined, body: object): string[] {
  const ofPart = { comments: "comment", labels: "label", assignees: "assign", requested_reviewers: "assign" };
  return part ? [ofPart[part]] : Object.keys(body).map((field) => KINDS_OF_FIELDS[field] ?? "edit");
}

/** @param drafts The releases that were drafts before the request. */
export function kindOfRelease({ body }: LoggedRequest, repo: Repo, tag: string, drafts: Set<object>): string {
  const releases = repo.releases.filter((release) => release.tag === tag);
  return body?.draft !== false && releases.every((release) => drafts.has(release)) ? "draft" : "publish";
}

const onBranch = (verb: string, repo: Repo, ref: string): Need => ({
  repo,
  permission: { action: `git.${verb}`, branch: ref.replace(/^refs\/heads\//, "") },
});

function needsOfRest(sandbox: Sandbox, { method, path, body, line }: LoggedRequest): Need[] {
  const [, name, rest] = /^\/repos\/([^/]+\/[^/]+)\/(.+)$/.exec(path) ?? [];
  const repo = sandbox.repo(name);
  const here = (permission?: Need["permission"]) => ({ repo, permission });
  const itemAt = (number: string) => repo.items.get(Number(number)) ?? repo.departed.get(Number(number));
  const [kind, id, detail, action] = rest.split("/");

  if (ITEM_WRITE.test(rest))
    return kindsOfItemWrite(detail, body).map((kind) => onItem("gh.update", itemAt(id), kind));
  if (rest === "issues") return [here({ action: "gh.create", issue: "*" })];
  if (rest === "pulls") return [here({ action: "gh.create", pr: "*" })];
  if (kind === "issues" && id === "comments") {
    const holds = ({ comments }) => comments.some((comment) => String(comment.id) === detail);
    return [onItem("gh.update", [...repo.items.values()].find(holds), "comment")];
  }
  if (kind === "pulls") {
    const pull = itemAt(id);
    if (detail === "merge") return [onItem("gh.merge", pull)];
    if (detail === "reviews")
      return [body.event === "APPROVE" ? onItem("gh.approve", pull) : onItem("gh.update", pull, "comment")];
    if (detail === "update-branch")
      return [onItem("gh.update", pull, "sync"), onBranch("update", pull.headRepo, pull.head)];
  }
  if (rest === "releases")
    return [here({ action: "gh.create", release: body.tag_name, kind: body.draft ? "draft" : "publish" })];
  if (kind === "releases" && method === "PATCH") {
    const { tag } = repo.releases.find((release) => String(release.id) === id);
    return [tag, body.tag_name].map((release) => here({ action: "gh.update", release }));
  }
  if (rest === "git/refs") return [onBranch("create", repo, body.ref)];
  if (/^git\/(?:blobs|trees|commits)$/.test(rest)) return [here()];
  if (action === "dispatches") {
    const ref = body.ref.replace(/^refs\/(?:heads|tags)\//, "");
    return [here({ action: "workflow.dispatch", path: decodeURIComponent(detail), ref })];
  }
  throw new Error(`The checker does not know what ${line} takes: give its scenario \`needs\`.`);
}

function needsOfMutation(sandbox: Sandbox, field: string, variables, ofCall: LoggedRequest[]): Need[] {
  // The commit that comes with a new branch is a part of its first push, and so is taking that branch back.
  const isFirstPush = (ref: string) =>
    ofCall.some(({ path, body, status }) => path.endsWith("/git/refs") && status === 201 && body.ref === ref);
  const node = (id: string) => sandbox.world.nodes.get(id);
  if (/^(?:un)?resolveReviewThread$/.test(field))
    return [onItem("gh.update", node(variables.id).value.pull, "resolve")];
  if (/^(?:convertPullRequestToDraft|markPullRequestReadyForReview|removeLabelsFromLabelable)$/.test(field))
    return [
      onItem(
        "gh.update",
        node(variables.id ?? variables.item).value,
        field.includes("Labels") ? "label" : "edit",
      ),
    ];
  if (field === "createCommitOnBranch") {
    const { id } = variables.commit.branch;
    const [repoId, ref] = Buffer.from(id.slice("REF_".length), "base64url").toString().split(":");
    const repo = sandbox.world.repos.find((one) => String(one.id) === repoId);
    return [onBranch(isFirstPush(ref) ? "create" : "update", repo, ref)];
  }
  if (field === "updateRefs") {
    return variables.input.refUpdates.map(({ name, afterOid }) =>
      onBranch(
        isFirstPush(name) ? "create" : /^0+$/.test(afterOid) ? "delete" : "update",
        node(variables.input.repositoryId).repo,
        name,
      ),
    );
  }
  throw new Error(`The checker does not know what the mutation ${field} takes: give its scenario \`needs\`.`);
}

/** Judges a write by what it would really touch: the kind of the item, the owner of the id, the present name. */
export function needsOfWrite(sandbox: Sandbox, request: LoggedRequest, ofCall: LoggedRequest[] = []): Need[] {
  const { owner, repo: name, issue_number, pull_number } = request.match?.params ?? {};
  const repo = owner && sandbox.repo(`${owner}/${name}`);
  const number = Number(issue_number ?? pull_number);
  const item = repo && (repo.items.get(number) ?? repo.departed.get(number));
  const stated = (key: string) => STATED.get(key)?.({ request, world: sandbox.world, repo, item });
  if (request.kind !== "graphql") return stated(request.route) ?? needsOfRest(sandbox, request);
  return request.fields.flatMap(
    (field) => stated(field) ?? needsOfMutation(sandbox, field, request.body.variables, ofCall),
  );
}

/** The repositories that a request names, as it names them. Queries that share a request number their variables. */
export function addressees({ path, body }: LoggedRequest): string[] {
  if (path !== "/graphql") return /^\/repos\/([^/]+\/[^/]+)/.exec(path)?.slice(1) ?? [];
  const { variables = {} } = body;
  return Object.keys(variables)
    .filter((key) => /^owner(?:_\d+)?$/.test(key))
    .map((key) => `${variables[key]}/${variables[key.replace("owner", "name")]}`);
}
