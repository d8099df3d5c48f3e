import type { Gaps } from "../gaps.js";
import type { Issue } from "../state/issue.js";
import type { Repo } from "../state/repo.js";
import type { Credential, World } from "../state/world.js";
import type { Quotas } from "./quota.js";

// biome-ignore lint/suspicious/noExplicitAny: bodies are whatever a client sent, and tests index into them freely
export type Json = any;

/** The base URLs that one way of reaching the sandbox hands out. */
export interface Site {
  api: string;
  web: string;
  storage: string;
  /** Where the files of releases go. */
  uploads: string;
  /** An origin that is not GitHub's, for faults that point away from it. */
  foreign: string;
}

/**
 * GraphQL's objects lead to each other in circles: a repository has issues, and an issue a repository.
 * The resolvers take each way back from here, so that their files import one way.
 */
export interface Graph {
  ownerNode(view: View, login: string): Record<string, unknown>;
  repoNode(view: View, repo: Repo): Record<string, unknown>;
  itemNode(view: View, item: Issue): Record<string, unknown>;
  refNode(view: View, repo: Repo, ref: string): Record<string, unknown> | null;
  objectNode(view: View, repo: Repo, sha?: string | null): Record<string, unknown> | null;
}

/** Who is asking, and from where. */
export interface View {
  world: World;
  site: Site;
  quotas: Quotas;
  gaps: Gaps;
  graph: Graph;
  credential?: Credential;
}

export interface Context extends View {
  /** As it arrived, for a route of the user's own. */
  request: {
    method: string;
    path: string;
    headers: Record<string, string>;
    params: Record<string, string | undefined>;
  };
  /** Unset on routes that are not under a repository. */
  repo: Repo;
  login: string;
  /** The path for links, which GitHub writes with `/repositories/ID`. */
  canonicalPath: string;
  param(name: string): string;
  query: Record<string, string | undefined>;
  body: Json;
  /** The body of a request to the uploads address. */
  upload?: Buffer;
  accept: string;
  version: string;
}

export class Reply {
  status: number;
  /** Bytes go out as they are, and anything else as JSON. */
  body: unknown;
  headers: Record<string, string>;

  constructor(status: number, body?: unknown, headers: Record<string, string> = {}) {
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

/** Keys are "METHOD /template", with OpenAPI's templates and `~` for `/repos/{owner}/{repo}`. */
export type Routes = Record<string, (context: Context) => unknown>;

export interface Match {
  /** "METHOD /template", as in OpenAPI. */
  route: string;
  handler: Routes[string];
  /** Still percent-encoded. */
  params: Record<string, string | undefined>;
  /** Whether `sandbox.route` added it. */
  isOwn: boolean;
}

/** The version of the REST API that a request gets unless it names another. */
export const FIRST_VERSION = "2022-11-28";

const DOCUMENTATION = "https://docs.github.com/rest";

export class Refusal extends Error {
  readonly reply: Reply;

  constructor(status: number, message: string, extra: object = {}, headers: Record<string, string> = {}) {
    super(message);
    const body = { message, ...extra, documentation_url: DOCUMENTATION, status: String(status) };
    this.reply = new Reply(status, body, headers);
  }
}

export function refuse(status: number, message: string, extra?: object): never {
  throw new Refusal(status, message, extra);
}

export function notFound(message = "Not Found"): never {
  refuse(404, message);
}

export function invalid(resource: string, field: string | undefined, code: string, message?: string): never {
  refuse(422, "Validation Failed", { errors: [{ resource, code, field, message }] });
}

export function moved(status: number, url: string): never {
  throw new Refusal(status, "Moved Permanently", { url }, { location: url });
}

export function requireCredential({ credential }: View): Credential {
  return credential ?? refuse(401, "Requires authentication");
}

export function notAccessible({ credential }: View, permission: string): never {
  const holder = credential?.kind === "installation" ? "integration" : "personal access token";
  const headers = { "x-accepted-github-permissions": permission };
  throw new Refusal(403, `Resource not accessible by ${holder}`, {}, headers);
}

export function requireFields(body: Json, ...names: string[]): void {
  const missing = names.find((name) => body[name] === undefined || body[name] === null);
  if (missing) refuse(422, `Invalid request.\n\n"${missing}" wasn't supplied.`);
}

export function requireOneOf(field: string, value: unknown, allowed: string[]): void {
  if (value === undefined || allowed.includes(value as string)) return;
  refuse(
    422,
    `Invalid request.\n\nFor 'properties/${field}', ${value} is not one of ${JSON.stringify(allowed)}.`,
  );
}

export function limitLength(resource: string, field: string, text: unknown, most = 65_536): void {
  if (typeof text !== "string" || text.length <= most || [...text].length <= most) return;
  invalid(resource, field, "custom", `${field} is too long (maximum is ${most} characters)`);
}

export const created = (body: unknown) => new Reply(201, body);

export const media = (type: string, content: string | Buffer) =>
  new Reply(200, typeof content === "string" ? Buffer.from(content) : content, { "content-type": type });

/** Whether the Accept header asks for one of GitHub's media types, such as "raw" or "diff". */
export const wants = ({ accept }: Context, format: string) =>
  new RegExp(`vnd\\.github(\\.v3)?\\.${format}\\b`).test(accept);
