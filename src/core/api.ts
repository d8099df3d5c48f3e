import type { Route } from "./route.js";

/** The GitHub that a client talks to. */
export interface Host {
  /** Such as `https://github.com`. */
  readonly webUrl: string;
  readonly restUrl: string;
  readonly graphqlUrl: string;
  readonly kind: "github.com" | "ghe.com" | "enterprise-server";
}

/**
 * What tells an endpoint's answer from other JSON, such as a proxy's: an object with this key (`"id"`), a list of a
 * shape (`["id"]`), an object whose members have shapes (`{ jobs: ["id"] }`), or a function that picks one.
 * Name only what no version of GitHub leaves out.
 */
export type Shape =
  string | readonly [Shape] | { readonly [key: string]: Shape } | ((body: unknown) => Shape);

/** What any REST request can be told. */
export interface WriteOptions {
  /** An answer of another shape is a `bad_response`, or after a write an `outcome_unknown`. Default: any JSON. */
  shape?: Shape;
}

/** What a REST read can be told. */
export interface ReadOptions extends WriteOptions {
  /** Undefined values are left out. */
  query?: Readonly<Record<string, string | number | boolean | undefined>>;
  accept?: string;
  /** The call can do without the answer, so it is tried once, briefly, and no rate limit is waited out. */
  isOptional?: boolean;
}

/** Which pages of a list to read. */
export interface PageOptions extends ReadOptions {
  /** Items on a page, 100 by default. */
  size?: number;
  /** An earlier page's `next`, to start from. */
  from?: string;
  /** How many pages will be read. Where GitHub numbers its pages, those after the first are then fetched together. */
  expectedPages?: number;
}

/** One page of a REST list. */
export interface RestPage<Body> {
  /** The body as GitHub sent it: an array, or an object around one. */
  body: Body;
  /** A short token for the next page. It holds only paging parameters, never a host or a path. */
  next?: string;
}

/** One of the errors in a GraphQL answer. */
export interface GraphqlError {
  type?: string;
  message: string;
  path?: (string | number)[];
}

/** What a GraphQL query can be told. */
export interface QueryOptions extends Pick<ReadOptions, "isOptional"> {
  /** Errors that leave the rest of `data` usable. Any other error fails the query. */
  tolerate?(error: GraphqlError): boolean;
  /**
   * GitHub answers it quickly, so it may share a request with other such queries that are asked at the same moment.
   * It still gets only its own data and errors. The document must read `query(…){field…{…}}`, with one top-level field.
   */
  isSmall?: boolean;
  /** As `isSmall`, for a query that is lighter or heavier: how many like it one request can take. For those it is 20. */
  perRequest?: number;
}

/** A file as it streams in. */
export interface Download {
  /** Where in the file `chunks` starts: the offset asked for, or 0 if the server ignored it. */
  offset: number;
  chunks: AsyncIterable<Uint8Array>;
}

/** All that a read or a plan can ask of GitHub. Every failure is a `GitHubError`. */
export interface Reader {
  readonly host: Host;
  /** The JSON at a REST path. */
  get<Body>(path: Route, options?: ReadOptions): Promise<Body>;
  /** The exact bytes, or `too_large`. */
  bytes(path: Route, options: ReadOptions & { maxBytes?: number }): Promise<Uint8Array>;
  /** Follows `Link`, fetching each page only when it is asked for or expected. */
  pages<Body>(path: Route, options?: PageOptions): AsyncIterable<RestPage<Body>>;
  /** Streams what an endpoint redirects to, without sending the token there. A cut body throws. */
  download(path: Route, options?: { offset?: number }): Promise<Download>;
  /** The `data` of a GraphQL query. */
  query<Data>(document: string, variables: object, options?: QueryOptions): Promise<Data>;
  /** GitHub's clock in epoch milliseconds, judged from its latest answer. Never ahead of it, and may lag a second. */
  now(): number;
}

/** The HTTP methods that change something. */
export type WriteMethod = "POST" | "PATCH" | "PUT" | "DELETE";

/** What the sending step of a write can do. A write whose answer is lost throws `outcome_unknown`. */
export interface Writer extends Reader {
  /** Gives undefined for an empty answer. */
  write<Body>(method: WriteMethod, path: Route, body?: object, options?: WriteOptions): Promise<Body>;
  /** The `data` of a GraphQL mutation. */
  mutate<Data>(document: string, variables: object, options?: Pick<QueryOptions, "tolerate">): Promise<Data>;
}

/** Sends requests in place of `token` and `fetch`, with credentials of its own. `ghCli()` makes one. */
export interface Transport {
  /** The host that it talks to, such as `github.com`. */
  readonly hostname: string;
  /** Whether control characters in its JSON answers arrive in caret notation, as `^[` for ESC. */
  readonly altersControlCharacters?: boolean;
  /** Sends one request. It follows redirects itself, and stops when the request's signal fires. */
  fetch(url: string, init: RequestInit): Promise<Response>;
  /** One line on what it is, for `account.status`. */
  describe(): Promise<string>;
}

/** What a token function is told. */
export interface TokenRequest {
  /** The `owner/name` that the call is for. Absent when it is for no single repository, as in a search. */
  repo?: string;
  /** GitHub refused the last token, so one from a cache will not do. */
  refresh: boolean;
}

/**
 * Gives the token for a call.
 * @example
 * const token: TokenFunction = async ({ refresh }) => (await auth({ type: "installation", refresh })).token;
 */
export type TokenFunction = (request: TokenRequest) => string | Promise<string>;

/** What is needed of an Octokit instance. */
export interface OctokitLike {
  /** Gives its token. */
  auth(options: { type: "installation"; refresh: boolean }): Promise<unknown>;
  /** Holds its host and its `fetch`. */
  request: { endpoint: { DEFAULTS: { baseUrl: string; request?: unknown } } };
}
