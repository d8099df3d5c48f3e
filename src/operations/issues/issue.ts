import { type RawItem, toSummary } from "../items/item.js";
import type { IssueSummary } from "./types.js";

export function toIssue(raw: RawItem): IssueSummary {
  return {
    ...toSummary(raw),
    state: raw.state,
    reason: raw.state_reason ?? null,
    commentCount: raw.comments ?? 0,
  };
}
