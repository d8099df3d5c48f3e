import type { Vocabulary } from "../../core/wording.js";
import type { Offer } from "./signature.js";

export const TOOL_NAMES = { read: "github_query", write: "github_change" } as const;
export type CallKind = keyof typeof TOOL_NAMES;

/** What one compact tool can be asked for. */
export interface Menu {
  kind: CallKind;
  /** Of both tools, so that a call which went to the wrong one can be told so. */
  offers: readonly Offer[];
  dryRun: boolean;
  names?: Vocabulary;
}
