import { quoted } from "../../core/errors.js";
import { withLineFeeds } from "../common/text.js";
import type { Change } from "./changes.js";
import { applyEdits } from "./edits.js";
import { overwrite } from "./line-endings.js";
import { asMeant } from "./spellings.js";

/** Each problem starts with the name of its field. */
type Outcome = { text: string; replacements?: number } | { problems: string[] };

function replaced({ path, content = "" }: Change, before: string, shown: string): Outcome {
  const { text, unclear } = asMeant(content, shown);
  if (!unclear) return { text: overwrite(before, text) };
  return {
    problems: [
      `path: ${quoted(path, 200)} holds ${unclear} both as typed text and as the character, so a changed line could mean either; give edits that leave it alone`,
    ],
  };
}

function edited({ path, edits = [] }: Change, before: string, shown: string): Outcome {
  const meant = edits.map((edit) => {
    const { text, unclear } = asMeant(edit.new, edit.old.includes("<U+") ? "" : shown);
    return unclear ? edit : { ...edit, new: text };
  });
  const { text, problems, count } = applyEdits(before, meant);
  if (problems.length === 0) return { text, replacements: count };
  return { problems: problems.map((problem) => problem.replace(": ", `: in ${quoted(path, 200)}, `)) };
}

export function withEndings(text: string, { lineEndings }: Change): string {
  if (!lineEndings) return text;
  return lineEndings === "lf" ? withLineFeeds(text) : withLineFeeds(text).replaceAll("\n", "\r\n");
}

/**
 * What a change makes of a file's text.
 * @param wasSpelled The caller saw the file with its invisible characters spelled out.
 */
export function newText(change: Change, before: string, wasSpelled: boolean): Outcome {
  const shown = wasSpelled ? before : "";
  const apply = change.content !== undefined ? replaced : change.edits && edited;
  const outcome = apply?.(change, before, shown) ?? { text: before };
  return "text" in outcome ? { ...outcome, text: withEndings(outcome.text, change) } : outcome;
}
