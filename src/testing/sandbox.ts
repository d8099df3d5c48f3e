import { createGitHub } from "../client/create-github.js";
import type { GitHubOptions } from "../client/types.js";
import type { Site } from "./http/context.js";
import { Exchange } from "./http/exchange.js";
import type { Fault } from "./http/faults.js";
import { createFetch } from "./http/fetch.js";
import type { LoggedRequest } from "./http/log.js";
import { ownRoute, type RouteHandler } from "./http/own-route.js";
import { type Bucket, Quotas, type RateLimits } from "./http/quota.js";
import { type FaultOptions, type Hook, type Matcher, Rule, type RuleOptions } from "./http/rules.js";
import { type Listening, listenOnLoopback, listenOnSocket } from "./http/server.js";
import { addGist, type Gist, type GistSeed } from "./state/account.js";
import { Project, type ProjectSeed } from "./state/project.js";
import { Repo } from "./state/repo.js";
import type { RepoSeed } from "./state/repo-seed.js";
import { type DEFAULT_CAPS, type TokenOptions, type User, VIEWER, World } from "./state/world.js";

/** Which GitHub a sandbox stands for, and how it behaves. */
export interface SandboxOptions {
  /** "github.com", a tenant such as "acme.ghe.com", or any other name for Enterprise Server. */
  host?: string;
  /** Of Enterprise Server. Defaults to 3.19.0. */
  serverVersion?: string;
  /** How long each request takes. Default 0. */
  latencyMs?: number;
  /** Other limits for each bucket, or false for none, which is the default on Enterprise Server. */
  rateLimits?: RateLimits | false;
  /** Lowers GitHub's caps, so that a test need not seed up to them. */
  caps?: Partial<typeof DEFAULT_CAPS>;
  /** False keeps no request log, for measuring memory. */
  record?: boolean;
}

/** How `sandbox.request` and `sandbox.graphql` sign in. */
export interface RequestOptions {
  /** Null sends none. */
  token?: string | null;
  headers?: Record<string, string>;
}

/** The answer to `sandbox.request`. */
export interface SandboxResponse<Body = unknown> {
  status: number;
  headers: Record<string, string>;
  /** Parsed if it is JSON, else text. */
  body: Body;
}

function add<Action>(rules: Rule<Action>[], rule: Rule<Action>): Rule<Action> {
  rules.push(rule);
  return rule;
}

/** A stateful local GitHub. docs/testing.md is its manual. */
export class Sandbox {
  /** @internal */
  readonly world = new World();
  /** The account behind `token`. */
  readonly login = VIEWER;
  /** A token that can push everywhere. */
  readonly token = this.world.addToken();
  readonly webUrl: string;
  readonly apiUrl: string;
  readonly graphqlUrl: string;
  /** Reaches only this sandbox, whatever the URL. */
  readonly fetch: typeof fetch;
  readonly #site: Site;
  readonly #quotas: Quotas;
  readonly #exchange: Exchange;

  constructor({ host = "github.com", serverVersion = "3.19.0", ...options }: SandboxOptions) {
    const cloud = host === "github.com" || host.endsWith(".ghe.com");
    this.webUrl = `https://${host}`;
    this.apiUrl = cloud ? `https://api.${host}` : `https://${host}/api/v3`;
    this.graphqlUrl = cloud ? `${this.apiUrl}/graphql` : `https://${host}/api/graphql`;
    this.world.serverVersion = cloud ? undefined : serverVersion;
    Object.assign(this.world.caps, options.caps);
    const others = { storage: "https://logs.storage.example", foreign: "https://elsewhere.example" };
    const uploads = cloud ? `https://uploads.${host}` : `${this.webUrl}/api/uploads`;
    this.#site = { api: this.apiUrl, web: this.webUrl, uploads, ...others };
    this.#quotas = new Quotas(this.world, options.rateLimits ?? (cloud && {}));
    this.#exchange = new Exchange(this.world, this.#quotas);
    this.#exchange.latencyMs = options.latencyMs ?? 0;
    this.#exchange.record = options.record ?? true;
    this.fetch = createFetch(this.#exchange, this.#site);
  }

  /** `createGitHub` for this sandbox: signed in with `token`, and with no wait between writes. */
  readonly client = ((options: GitHubOptions = {}) =>
    createGitHub({
      // A transport or an Octokit brings its own sign-in, host and fetch.
      ...(!options.transport &&
        !("octokit" in options && options.octokit) && {
          token: this.token,
          baseUrl: this.apiUrl,
          fetch: this.fetch,
        }),
      ...options,
      limits: { writeSpacingMs: 0, ...options.limits },
    })) as typeof createGitHub;

  /**
   * Adds an endpoint to this sandbox, or replaces a built-in one. Sign-in, quotas, faults and the log apply to it, and
   * a repository in its path must exist.
   * @example
   * sandbox.route("POST /repos/{owner}/{repo}/deployments", ({ body }) => ({ status: 201, body: { id: 1, ...body } }));
   */
  route(route: string, handler: RouteHandler): void {
    this.#exchange.router.add(route, ownRoute(handler));
  }

  /** Returns and forgets what this sandbox was asked for and could not do: unknown routes and fields, and crashes. */
  takeGaps(): string[] {
    return this.#exchange.gaps.take();
  }

  /** Every request that arrived, in order. */
  get requests(): LoggedRequest[] {
    return this.#exchange.requests;
  }
  /** Every write that arrived, refused ones included. */
  get writes(): LoggedRequest[] {
    return this.requests.filter(({ write }) => write);
  }
  /** The most requests that were being served at once. */
  get peakInFlight(): number {
    return this.#exchange.peakInFlight;
  }
  get latencyMs(): number {
    return this.#exchange.latencyMs;
  }
  set latencyMs(milliseconds: number) {
    this.#exchange.latencyMs = milliseconds;
  }

  /** Empties the log. */
  clearRequests(): void {
    this.requests.length = 0;
    this.#exchange.peakInFlight = 0;
  }

  /** Serves HTTP on loopback, or on a unix socket, for a program in another process. */
  listen({ socketPath }: { socketPath?: string } = {}): Promise<Listening> {
    if (socketPath) return listenOnSocket(this.#exchange, this.#site, socketPath);
    return listenOnLoopback(this.#exchange, this.#site);
  }

  /** Makes the repository `owner/name`, with a first commit unless it is `empty`. */
  addRepo(fullName: string, seed?: RepoSeed): Repo {
    return new Repo(this.world, fullName, seed);
  }

  /** Makes the next project of an organisation or a user. */
  addProject(owner: string, seed?: ProjectSeed): Project {
    return new Project(this.world, owner, seed);
  }

  /** Makes a gist, which is secret unless it is `public`. */
  addGist(seed: GistSeed): Gist {
    return addGist(this.world, seed);
  }

  /** The repository that has, or once had, this name. */
  repo(fullName: string): Repo {
    return this.world.findRepo(fullName) as Repo;
  }

  /** Describes an account. Any login exists once it is mentioned. */
  addUser(login: string, fields: Partial<Pick<User, "name" | "type">> = {}): User {
    return Object.assign(this.world.user(login), fields);
  }

  /** Makes another token, by default like `token`. */
  addToken(options?: TokenOptions): string {
    return this.world.addToken(options);
  }

  /** Answers 401 to this token from now on. */
  expireToken(token = this.token): void {
    this.world.credentials.delete(token);
  }

  /** Sets what is left of a token's quota. `resetIn` is in seconds. */
  setQuota(bucket: Bucket, remaining: number, { token = this.token, resetIn = 3600 } = {}): void {
    const quota = this.#quotas.of(token, bucket);
    quota.used = quota.limit - remaining;
    quota.reset = Math.ceil(this.world.now() / 1000) + resetIn;
  }

  /** Moves the server's clock, which the Date header, quotas, signed URLs and new timestamps follow. */
  advanceClock(milliseconds: number): void {
    this.world.clockOffsetMs += milliseconds;
  }

  /** Makes matching requests meet a fault: once, unless `times` says more. */
  inject(matcher: Matcher, fault: Fault, { afterEffect, ...options }: FaultOptions = {}) {
    const times = options.times ?? (fault === "endless-link" ? Number.POSITIVE_INFINITY : 1);
    return add(this.#exchange.faults, new Rule(matcher, { fault, afterEffect }, { ...options, times }));
  }

  /** Runs, and waits for, `hook` before a request is served. */
  before(matcher: Matcher, hook: Hook, options?: RuleOptions) {
    return add(this.#exchange.before, new Rule(matcher, hook, options));
  }

  /** Runs, and waits for, `hook` after a request is served and before its answer leaves. */
  after(matcher: Matcher, hook: Hook, options?: RuleOptions) {
    return add(this.#exchange.after, new Rule(matcher, hook, options));
  }

  /** Sends "METHOD /path" without a client. Redirects are not followed. */
  async request<Body = unknown>(
    line: string,
    body?: unknown,
    { token = this.token, headers }: RequestOptions = {},
  ): Promise<SandboxResponse<Body>> {
    const [, method, path = ""] = /^(\S+) (.*)$/.exec(line) ?? [];
    const url = path === "/graphql" ? this.graphqlUrl : path.startsWith("/") ? this.apiUrl + path : path;
    const response = await this.fetch(url, {
      method,
      redirect: "manual",
      headers: { "user-agent": "sandbox", ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const json = response.headers.get("content-type")?.startsWith("application/json");
    const content = (await (json ? response.json() : response.text())) as Body;
    return { status: response.status, headers: Object.fromEntries(response.headers), body: content };
  }

  /** Sends a GraphQL document without a client, and gives `{ data, errors }`. */
  async graphql<Body = unknown>(query: string, variables?: object, options?: RequestOptions): Promise<Body> {
    return (await this.request<Body>("POST /graphql", { query, variables }, options)).body;
  }
}

/**
 * Makes an empty GitHub that lives in this process, and shares nothing with any other sandbox.
 * @example
 * const sandbox = createSandbox();
 * const issue = sandbox.addRepo("acme/app").addIssue({ title: "Crash" });
 * await sandbox.client().issues.get({ repo: "acme/app", number: issue.number });
 */
export function createSandbox(options: SandboxOptions = {}): Sandbox {
  return new Sandbox(options);
}
