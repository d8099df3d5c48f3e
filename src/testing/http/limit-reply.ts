import { Refusal, Reply } from "./context.js";
import type { Bucket } from "./quota.js";

/** The refusal for too many requests. GraphQL's, for a spent quota, has the status 200. */
export function limitReply(
  kind: "primary" | "secondary",
  bucket: Bucket,
  status = bucket === "graphql" && kind === "primary" ? 200 : 403,
): Reply {
  const message =
    kind === "primary"
      ? "API rate limit exceeded for user ID 1000001."
      : "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
  if (status === 200) return new Reply(200, { errors: [{ type: "RATE_LIMITED", message }] });
  return new Refusal(status, message).reply;
}
