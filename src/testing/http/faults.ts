import { encode } from "./api.js";
import { Reply, type View } from "./context.js";
import { limitReply } from "./limit-reply.js";
import type { Answer, LoggedRequest } from "./log.js";
import { bucketOf, quotaHeaders } from "./quota.js";

/** The faults that take no settings. */
export const FAULT_NAMES = [
  "bad-gateway",
  "backend-timeout",
  "drop",
  "hang",
  "cut",
  "stall",
  "html",
  "invalid-json",
  "foreign-link",
  "endless-link",
  "foreign-redirect",
] as const;

/** A refusal for too many requests. */
export interface RateLimitFault {
  /** `abuse` and `too-quick` are the two forms of the limit on creating content, which come as a 422 or a GraphQL error. */
  rateLimit: "primary" | "secondary" | "abuse" | "too-quick";
  status?: 200 | 403 | 429;
  /** Seconds, sent as `retry-after`. */
  retryAfter?: number;
  /** Seconds until a primary limit resets. */
  resetIn?: number;
}

/** What a request meets instead of its answer. docs/testing.md says what the client sees of each. */
export type Fault =
  | (typeof FAULT_NAMES)[number]
  | RateLimitFault
  | { redirect: string; status?: number }
  | {
      /** Changes the real JSON answer in place, or gives another. */
      edit(body: Record<string, unknown>): unknown;
    }
  | { status: number; body?: unknown; headers?: Record<string, string> };

/** What reaches the client: an answer, perhaps only half of it, or none. */
export type Outcome = Answer | "drop" | "hang";

const page = (status: number, title: string) =>
  encode(
    new Reply(
      status,
      Buffer.from(`<!DOCTYPE html><html><title>${title}</title>${"<p>Try again.</p>".repeat(300)}</html>`),
      {
        "content-type": "text/html; charset=utf-8",
      },
    ),
  );

/** As reported in octokit/plugin-throttling.js#775 and cli/cli#4801. */
function creationLimitReply(form: "abuse" | "too-quick", { path, fields }: LoggedRequest): Reply {
  const message = "was submitted too quickly";
  if (bucketOf(path) === "graphql") {
    const data = Object.fromEntries(fields.map((field) => [field, null]));
    return new Reply(200, { data, errors: [{ type: "UNPROCESSABLE", path: fields.slice(0, 1), message }] });
  }
  const error = form === "abuse" ? { code: "abuse", field: "base" } : { code: "custom", message };
  return new Reply(422, { message: "Validation Failed", errors: [error] });
}

function rateLimited(fault: RateLimitFault, request: LoggedRequest, { world }: View): Answer {
  const bucket = bucketOf(request.path);
  const primary = fault.rateLimit === "primary";
  const reset = Math.ceil(world.now() / 1000) + (fault.resetIn ?? 3600);
  const reply =
    fault.rateLimit === "abuse" || fault.rateLimit === "too-quick"
      ? creationLimitReply(fault.rateLimit, request)
      : limitReply(fault.rateLimit, bucket, fault.status);
  reply.headers = quotaHeaders({ limit: 5000, used: primary ? 5000 : 20, reset }, bucket);
  if (fault.retryAfter !== undefined) reply.headers["retry-after"] = String(fault.retryAfter);
  return encode(reply);
}

function withNextLink(answer: Answer, base: string, { path, query }: LoggedRequest): Answer {
  const hasOnlyCursors = path.endsWith("/dependabot/alerts");
  // A cursor that is made up lies past the end, so it can only follow the last real page.
  if (hasOnlyCursors && answer.headers.link?.startsWith(`<${base}/`)) return answer;
  const step: Record<string, string> = hasOnlyCursors
    ? { after: `${query.after ?? ""}x` }
    : { page: String(Number(query.page ?? 1) + 1) };
  const next = new URLSearchParams({ ...query, ...step });
  return { ...answer, headers: { ...answer.headers, link: `<${base}${path}?${next}>; rel="next"` } };
}

/** `serve` gives the real answer, and stores the write if there is one. Faults that replace it do not call it. */
export async function applyFault(
  fault: Fault,
  request: LoggedRequest,
  view: View,
  serve: () => Answer | Promise<Answer>,
): Promise<Outcome> {
  const { site } = view;
  switch (fault) {
    case "drop":
    case "hang":
      return fault;
    case "cut":
    case "stall":
      return { ...(await serve()), broken: fault };
    case "bad-gateway":
      return page(502, "Bad Gateway");
    case "backend-timeout":
      return encode(new Reply(499, undefined));
    case "html":
      return page(200, "Sign in to the network");
    case "invalid-json":
      return encode(
        new Reply(200, Buffer.from('{"id": 1, "items": [{'), { "content-type": "application/json" }),
      );
    case "foreign-link":
      return withNextLink(await serve(), site.foreign, request);
    case "endless-link":
      return withNextLink(await serve(), site.api, request);
    case "foreign-redirect":
      return applyFault({ redirect: `${site.foreign}/elsewhere`, status: 307 }, request, view, serve);
  }
  if ("rateLimit" in fault) return rateLimited(fault, request, view);
  if ("redirect" in fault) {
    const location = fault.redirect.startsWith("/") ? site.api + fault.redirect : fault.redirect;
    return encode(
      new Reply(fault.status ?? 301, { message: "Moved Permanently", url: location }, { location }),
    );
  }
  if ("edit" in fault) {
    const answer = await serve();
    if (!answer.body.length) return answer;
    const body = JSON.parse(answer.body.toString());
    const { etag: _, ...headers } = answer.headers;
    return encode(new Reply(answer.status, fault.edit(body) ?? body, headers));
  }
  const { status, body, headers = {} } = fault;
  const bytes = typeof body === "string" || body instanceof Uint8Array ? Buffer.from(body as string) : body;
  const named = Object.fromEntries(new Headers(headers));
  return encode(
    new Reply(status, bytes ?? (status >= 400 ? { message: "Injected fault" } : undefined), named),
  );
}
