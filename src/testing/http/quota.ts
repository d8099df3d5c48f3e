import { cached } from "../collections.js";
import type { World } from "../state/world.js";

const LIMITS: Record<Bucket, number> = { core: 5000, graphql: 5000, search: 30, code_search: 10 };
const ANONYMOUS = { core: 60, graphql: 0, search: 10, code_search: 0 };

/** One of the quotas that GitHub counts apart. */
export type Bucket = "core" | "graphql" | "search" | "code_search";
/** The size of each quota, where it is not GitHub's. */
export type RateLimits = Partial<Record<Bucket, number>>;
interface Quota {
  limit: number;
  used: number;
  /** Epoch seconds. */
  reset: number;
}

export function bucketOf(path: string): Bucket {
  if (path === "/graphql") return "graphql";
  if (path === "/search/code") return "code_search";
  return path.startsWith("/search/") ? "search" : "core";
}

export class Quotas {
  readonly enabled: boolean;
  readonly #world: World;
  readonly #limits: typeof LIMITS;
  readonly #quotas = new Map<string, Quota>();

  constructor(world: World, limits: RateLimits | false) {
    this.enabled = limits !== false;
    this.#world = world;
    this.#limits = { ...LIMITS, ...limits };
  }

  of(token: string | undefined, bucket: Bucket): Quota {
    const now = this.#world.now() / 1000;
    const limit = (token ? this.#limits : ANONYMOUS)[bucket];
    const quota = cached(this.#quotas, `${token} ${bucket}`, () => ({ limit, used: 0, reset: 0 }));
    if (quota.reset <= now) {
      quota.used = 0;
      quota.reset = Math.floor(now) + (bucket.endsWith("search") ? 60 : 3600);
    }
    return quota;
  }
}

export const quotaShape = ({ limit, used, reset }: Quota) => ({
  limit,
  used,
  remaining: limit - used,
  reset,
});

export function quotaHeaders(quota: Quota, bucket: Bucket): Record<string, string> {
  const fields = Object.entries({ ...quotaShape(quota), resource: bucket });
  return Object.fromEntries(fields.map(([name, value]) => [`x-ratelimit-${name}`, String(value)]));
}
