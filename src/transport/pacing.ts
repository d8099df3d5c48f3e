import { storeKey } from "../core/store.js";
import type { Credential } from "./credentials.js";
import { tryClaim } from "./lenient-store.js";
import type { ApiRequest, SessionState } from "./request.js";
import { waitFor } from "./waits.js";

/** GitHub asks for a second between writes only when there are many. */
const REQUEST_BURST = 5;
/** GitHub lets an account create 80 things a minute: 60 at one a second, and this many at once. */
const CREATION_BURST = 20;
/** Ends the search for a free slot in a store that refuses every claim. */
const MOST_SLOTS_TRIED = 300;

/** The fields of a mutation that post a comment, a review, an issue or the like. */
const CREATING_FIELD =
  /\b(?:add\w*(?:Comment|Review|Thread|Reply)|create(?:Issue|PullRequest|Discussion))\s*\(/g;

/** What one credential has sent from this process. Each `…RestedAt` is when it has that whole burst again. */
interface Pace {
  requestsRestedAt: number;
  creationsRestedAt: number;
  /** The start of the latest slot that it claimed for a request. */
  claimedAt: number;
}

const RESTED: Pace = { requestsRestedAt: 0, creationsRestedAt: 0, claimedAt: 0 };

/** By credential, least recent writer first. */
const paces = new Map<string, Pace>();

/** Any write counts as one, since GitHub does not say which of them create content. */
function creationsIn({ expects, body = "" }: ApiRequest): number {
  const fields = expects === "graphql" ? (JSON.parse(body).query as string).match(CREATING_FIELD) : null;
  return Math.min(fields?.length ?? 1, CREATION_BURST);
}

/**
 * Paces the processes that share a store. Time is cut into slots of one spacing, and each write claims one. The last
 * `burst` slots can still be claimed if they went unused.
 * @param after The start of a slot that is known to be taken.
 * @returns The start of the slot, or `after` if the store cannot be reached.
 */
async function claimSlot(
  { shared }: SessionState,
  credential: Credential,
  burst: number,
  after: number,
): Promise<number> {
  const spacingMs = shared.limits.writeSpacingMs;
  // A transport's id differs in each process, though they all use the account that `gh` is signed in to.
  const account = credential.token ? credential.id : shared.host.restUrl;
  const now = Date.now();
  const first =
    Math.max(Math.floor(now / spacingMs) - burst, Math.floor(Math.min(after, now) / spacingMs)) + 1;
  for (let slot = first; slot < first + MOST_SLOTS_TRIED; slot++) {
    // It is kept a little longer than it can be claimed, for machines whose clocks differ.
    const ttlMs = (slot + CREATION_BURST + REQUEST_BURST) * spacingMs - now;
    const isClaimed = await tryClaim(shared.store, storeKey("pace", account, String(slot)), { ttlMs });
    if (isClaimed === undefined) break;
    if (isClaimed) return slot * spacingMs;
  }
  return Math.min(after, now);
}

/**
 * Waits until the credential may write: five requests at once, then one in each `writeSpacingMs`. A request that creates
 * several things takes that time for each, after the first twenty. This process keeps its own count too, which holds for
 * clients that share no store and while a store is down.
 * @returns Whether it had to wait.
 */
export async function pace(
  call: SessionState,
  credential: Credential,
  request: ApiRequest,
): Promise<boolean> {
  const spacingMs = call.shared.limits.writeSpacingMs;
  if (spacingMs === 0) return false;
  const creations = creationsIn(request);
  const earlier = paces.get(credential.id) ?? RESTED;
  const claimedAt = await claimSlot(call, credential, REQUEST_BURST, earlier.claimedAt);
  let furtherAt = 0;
  for (let claimed = 1; claimed < creations; claimed++)
    furtherAt = await claimSlot(call, credential, CREATION_BURST, furtherAt);

  // The upper bounds in these two keep a clock that was set back from causing a long wait.
  const ownWaitMs = (restedAt: number, burst: number, count: number): number =>
    Math.min(restedAt - (burst - count) * spacingMs - Date.now(), count * spacingMs);
  const restedAfter = (restedAt: number, burst: number, count: number): number =>
    Date.now() + Math.min(Math.max(restedAt - Date.now(), 0) + count * spacingMs, burst * spacingMs);

  const waitMs = Math.max(
    ownWaitMs(earlier.requestsRestedAt, REQUEST_BURST, 1),
    ownWaitMs(earlier.creationsRestedAt, CREATION_BURST, creations),
    Math.max(claimedAt, furtherAt) - Date.now(),
  );
  if (waitMs > 0) await waitFor(call, "pacing", waitMs);

  paces.delete(credential.id);
  for (const [other, { creationsRestedAt }] of paces) {
    if (creationsRestedAt > Date.now()) break;
    paces.delete(other);
  }
  paces.set(credential.id, {
    requestsRestedAt: restedAfter(earlier.requestsRestedAt, REQUEST_BURST, 1),
    creationsRestedAt: restedAfter(earlier.creationsRestedAt, CREATION_BURST, creations),
    claimedAt,
  });
  return waitMs > 0;
}
