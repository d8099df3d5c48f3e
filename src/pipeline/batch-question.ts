import { stableJson } from "../core/hash.js";
import { distinctBy } from "../core/values.js";
import { plural } from "../operations/common/format.js";
import { isRead, spell } from "../permissions/language.js";
import { type PreviewPart, printPreview } from "../render/preview.js";
import { verdictOf } from "./authorize.js";
import type { Call } from "./call.js";
import { NO_MEMORY } from "./conversation.js";
import { writeLimitFinding } from "./guards.js";
import { decisionOf, type Prepared, propose } from "./prepare.js";
import type { Input } from "./validate.js";

/** One line for a write that sends only short values, and a section for one that sends a text. */
function printItem(summary: string, parts: PreviewPart[]): string {
  const printed = printPreview(summary, parts);
  const hasText = parts.some((part) => "text" in part && part.text !== undefined);
  return hasText ? `\n#${printed}\n` : printed.replace(/^### /, "- ").replaceAll("\n\n", " · ");
}

/** What all the writes have in common is shown once, so that the differences stand out. */
function printBatch(
  summary: string,
  drafts: readonly Pick<Prepared["draft"], "summary" | "preview">[],
): string {
  const keys = drafts.map(({ preview }) => new Set(preview.map(stableJson)));
  const isShared = (part: PreviewPart): boolean => {
    const key = stableJson(part);
    return keys.every((own) => own.has(key));
  };
  const shared = printPreview(summary, drafts[0]?.preview.filter(isShared) ?? []);
  const items = drafts.map(({ summary, preview }) =>
    printItem(
      summary,
      preview.filter((part) => !isShared(part)),
    ),
  );
  return `${shared.replace("\n\n", "\n\nIn each of them:\n\n")}\n\n${items.join("\n").trim()}`;
}

/** A batch, as the one thing that is confirmed. */
export interface Question extends Prepared {
  readonly items: readonly Prepared[];
}

/**
 * Several prepared writes as one, to be confirmed with one question.
 * @param digests Of every write of the batch, also those that an earlier attempt sent, so that a retry keeps its approval.
 * @param leftOut Why each of the other writes will not be sent.
 */
export async function asOneQuestion(
  call: Call,
  input: Input,
  items: readonly Prepared[],
  digests: readonly string[],
  leftOut: readonly string[],
): Promise<Question> {
  const rulings = distinctBy(
    items.flatMap(({ verdict }) => verdict.rulings),
    ({ need }) => `${spell(need)} ${need.kinds}`,
  );
  const verdict = verdictOf(rulings, items[0]?.verdict.memory ?? NO_MEMORY);
  const { lacking, memory } = verdict;
  const needs = rulings.map(({ need }) => need);

  // The whole batch is asked about if its last write would be past `maxWrites`.
  const beforeLast = { ...memory, unaskedWrites: memory.unaskedWrites + items.length - 1 };
  const limit = verdict.decision === "allow" ? writeLimitFinding(call, beforeLast) : undefined;
  const findings = [...new Set([...items.flatMap((item) => item.findings), ...(limit ? [limit] : [])])];
  const own = items.flatMap(({ draft }) =>
    (draft.warnings ?? []).map((warning) => `${draft.summary}: ${warning}`),
  );
  const repos = [...new Set(items.flatMap((item) => item.input.repo ?? []))];
  const summary = `${plural(items.length, "change")}${repos.length > 0 ? ` in ${repos.join(", ")}` : ""}`;
  const draft = { summary, preview: [], warnings: [...own, ...findings, ...leftOut], payload: digests };

  const asked = lacking.length > 0 ? lacking : needs.filter((need) => !isRead(need));
  const proposal = {
    ...(await propose(call, draft, asked, digests)),
    preview: call.client.connection.redact(
      printBatch(
        summary,
        items.map((item) => item.draft),
      ),
    ),
  };
  const decision = decisionOf(verdict, findings);
  return { call, input, draft, needs, verdict, findings, decision, proposal, items };
}
