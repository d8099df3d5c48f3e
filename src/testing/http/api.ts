import { executeGraphql } from "../graphql/execute.js";
import type { Repo } from "../state/repo.js";
import { type Credential, canSee, digest, sameName, serverIsBefore, type World } from "../state/world.js";
import {
  type Context,
  FIRST_VERSION,
  moved,
  notAccessible,
  notFound,
  Refusal,
  Reply,
  refuse,
  requireCredential,
  type View,
} from "./context.js";
import { limitReply } from "./limit-reply.js";
import type { Answer, LoggedRequest } from "./log.js";
import { bucketOf, quotaHeaders } from "./quota.js";

/** The fields that later versions of the API lack. */
const REMOVED_LATER = [
  "merge_commit_sha",
  "assignee",
  "rate",
  "has_downloads",
  "use_squash_pr_title_as_default",
];

function authenticate(world: World, header?: string): Credential | undefined {
  if (header === undefined) return undefined;
  const credential = world.credentials.get(/^(?:token|bearer) (\S+)$/i.exec(header)?.[1] ?? "");
  if (!credential || credential.expiresAfter-- <= 0) refuse(401, "Bad credentials");
  const { refusedForMs, madeAt } = credential;
  if (refusedForMs > 0 && world.now() < madeAt + refusedForMs) refuse(401, "Bad credentials");
  return credential;
}

function versionOf(world: World, request: LoggedRequest): string {
  const version = request.headers["x-github-api-version"] ?? FIRST_VERSION;
  if (version === FIRST_VERSION || (version === "2026-03-10" && !serverIsBefore(world, 21))) return version;
  refuse(400, "Bad Request", {
    errors: `The version you specified in the "X-GitHub-API-Version" request header, "${version}", is not a supported version.`,
  });
}

function decode(text = ""): string {
  try {
    return decodeURIComponent(text);
  } catch {
    refuse(400, "Bad Request");
  }
}

function findRepo(view: View, request: LoggedRequest): { repo?: Repo; canonicalPath: string } {
  const { owner, repo: name, repository_id: id } = request.match?.params ?? {};
  if (!owner && !id) return { canonicalPath: request.path };
  const fullName = `${decode(owner)}/${decode(name)}`;
  const repo = id ? view.world.repos.find((each) => each.id === Number(id)) : view.world.findRepo(fullName);
  if (!repo || !canSee(view.credential, repo)) notFound();
  const canonicalPath = request.path.replace(/^\/repos\/[^/]+\/[^/]+/, `/repositories/${repo.id}`);
  if (!id && !sameName(repo.fullName, fullName)) {
    moved(request.write ? 307 : 301, view.site.api + canonicalPath + new URL(request.url).search);
  }
  return { repo, canonicalPath };
}

function permissionFor(route: string): string {
  if (route.includes("/issues")) return "issues=write; pull_requests=write";
  if (route.includes("/pulls") && !route.endsWith("/merge")) return "pull_requests=write";
  return route.includes("/actions") ? "actions=write" : "contents=write";
}

/** Only a route of the user's own can take time. The others are served in one step, so that requests never interleave. */
type Soon<Value> = Value | Promise<Value>;

function whenReady<Value, Next>(value: Soon<Value>, next: (value: Value) => Next): Soon<Next> {
  return value instanceof Promise ? value.then(next) : next(value);
}

function serveRest(view: View, request: LoggedRequest, version: string): Soon<Reply> {
  const { match, path } = request;
  if (path.endsWith("/") && !/\/(contents|matching-refs)\//.test(path)) notFound();
  if (!match) {
    view.gaps.record(`Unknown route: ${request.line}`);
    refuse(501, `The sandbox has no route for ${request.line}: add one with sandbox.route()`);
  }
  const { repo, canonicalPath } = findRepo(view, request);
  if (request.write) {
    if (!requireCredential(view).write) notAccessible(view, permissionFor(match.route));
    if (repo?.archived) refuse(403, "Repository was archived so is read-only.");
  }
  const context: Context = {
    ...view,
    request: { method: request.method, path, headers: request.headers, params: match.params },
    repo: repo as Repo,
    login: view.credential?.user ?? "",
    canonicalPath,
    param: (name) => decode(match.params[name]),
    query: request.query,
    body: request.body ?? {},
    upload: request.upload,
    accept: request.headers.accept ?? "",
    version,
  };
  return whenReady(match.handler(context), (result) =>
    result instanceof Reply ? result : new Reply(200, result),
  );
}

export function encode({ status, body, headers }: Reply, version = FIRST_VERSION): Answer {
  if (body === undefined) return { status, headers: { ...headers }, body: Buffer.alloc(0) };
  if (Buffer.isBuffer(body)) return { status, headers: { ...headers }, body };
  const replacer = (key: string, value: unknown) => (REMOVED_LATER.includes(key) ? undefined : value);
  const text = JSON.stringify(body, version === FIRST_VERSION ? undefined : replacer);
  return {
    status,
    headers: { "content-type": "application/json; charset=utf-8", ...headers },
    body: Buffer.from(text),
  };
}

function revalidate(answer: Answer, request: LoggedRequest): Answer {
  if (request.kind !== "rest" || request.write || answer.status !== 200) return answer;
  // The tag covers the body alone, so a page can stay unmodified while its links change.
  const tag = `"${digest(answer.body)}"`;
  const headers = {
    etag: `W/${tag}`,
    "cache-control": "private, max-age=60, s-maxage=60",
    vary: "Accept, Authorization, Cookie, X-GitHub-OTP",
  };
  if (request.headers["if-none-match"]?.includes(tag)) return encode(new Reply(304, undefined, headers));
  return { ...answer, headers: { ...answer.headers, ...headers } };
}

function attempt({ gaps }: View, request: LoggedRequest, serve: () => Soon<Answer>): Soon<Answer> {
  const failed = (error: unknown): Answer => {
    if (error instanceof Refusal) return encode(error.reply);
    gaps.record(`Crash on ${request.line}: ${error instanceof Error ? error.stack : error}`);
    return encode(new Refusal(501, `The sandbox crashed: ${error}`).reply);
  };
  try {
    const answer = serve();
    return answer instanceof Promise ? answer.catch(failed) : answer;
  } catch (error) {
    return failed(error);
  }
}

/** Answers one REST or GraphQL request as GitHub would. */
export function serveApi(visitor: View, request: LoggedRequest, malformed: boolean): Soon<Answer> {
  const { world, quotas } = visitor;
  return attempt(visitor, request, () => {
    if (!request.headers["user-agent"]) {
      const text =
        "Request forbidden by administrative rules. Please make sure your request has a User-Agent header.";
      return encode(new Reply(403, Buffer.from(text), { "content-type": "text/html; charset=utf-8" }));
    }
    const credential = authenticate(world, request.headers.authorization);
    const view = { ...visitor, credential };
    const bucket = bucketOf(request.path);
    const quota = quotas.of(credential?.token, bucket);
    if (quota.limit === 0) requireCredential(view);
    const free = request.path === "/rate_limit";
    const spent = quotas.enabled && !free && quota.used >= quota.limit;
    const served = attempt(view, request, () => {
      if (spent) return encode(limitReply("primary", bucket));
      if (malformed) refuse(400, "Problems parsing JSON");
      if (request.kind === "graphql") return encode(new Reply(200, executeGraphql(view, request.body)));
      const version = versionOf(world, request);
      return whenReady(serveRest(view, request, version), (reply) =>
        revalidate(encode(reply, version), request),
      );
    });
    return whenReady(served, (answer) => {
      request.counted = !free && !spent && !(answer.status === 304 && credential);
      if (request.counted) quota.used++;
      if (quotas.enabled) Object.assign(answer.headers, quotaHeaders(quota, bucket));
      if (credential?.kind === "user") {
        answer.headers["x-oauth-scopes"] = credential.workflows ? "repo, workflow" : "repo";
      }
      if (world.serverVersion) answer.headers["x-github-enterprise-version"] = world.serverVersion;
      return answer;
    });
  });
}
