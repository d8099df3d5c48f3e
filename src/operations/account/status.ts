import * as z from "zod";
import type { Reader } from "../../core/api.js";
import { undefinedOn } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineRead } from "../../define/define.js";
import { viewerLogin } from "../../define/viewer.js";
import { line } from "../../render/line.js";
import { mention } from "../common/authors.js";
import { facts } from "../common/format.js";
import type { AccountStatus, Quota } from "./types.js";

interface RawRateLimit {
  resources: Record<string, { limit: number; remaining: number; reset: number }>;
}

const QUOTAS_USED = ["core", "graphql", "search", "code_search"];

async function readQuotas(api: Reader): Promise<Record<string, Quota>> {
  // Enterprise Server answers 404 when its rate limits are off.
  const raw = await api
    .get<RawRateLimit>(route`/rate_limit`, { shape: "resources" })
    .catch(undefinedOn("not_found"));
  return Object.fromEntries(
    Object.entries(raw ? raw.resources : {})
      .filter(([name]) => QUOTAS_USED.includes(name))
      .map(([name, { limit, remaining, reset }]) => [
        name,
        { limit, remaining, resetsAt: new Date(reset * 1000).toISOString() },
      ]),
  );
}

export const status = defineRead({
  description: "Who is signed in, and the API quota left.",
  brief: "login, quota",
  input: () => z.strictObject({}),
  tokenScopes: "none",
  permissions: {},
  scope: "account",
  async read(_input, { api, transport }): Promise<AccountStatus> {
    const [login, quotas, via] = await Promise.all([
      viewerLogin(api),
      readQuotas(api),
      transport?.describe(),
    ]);
    return { login, host: api.host.webUrl, ...(via && { transport: via }), quotas };
  },
  render: ({ login, host, transport, quotas }) => [
    facts(`Signed in to ${host} as ${mention(login)}`, transport && `through ${transport}`),
    ...Object.entries(quotas).map(
      ([name, { limit, remaining, resetsAt }]) =>
        line`${name}: ${remaining} of ${limit} left until ${resetsAt.slice(11, 16)} UTC`,
    ),
    Object.keys(quotas).length === 0 && line`This host sets no rate limits.`,
  ],
});
