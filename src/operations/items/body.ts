import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { hasWrittenOutBreaks, WRITTEN_OUT_BREAKS } from "../../core/written-out-breaks.js";
import { MAX_BODY_CHARACTERS, optional } from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import type { Sighting } from "../../define/seen.js";
import { foldsMissingFrom, unfoldMarkup } from "../../render/folds.js";
import { markTypedSpellings } from "../../render/invisible.js";
import type { PreviewPart } from "../../render/preview.js";
import { restoreHidden, withholdHidden } from "../../render/prose.js";
import { OUTSIDERS_TEXT } from "../../render/sections.js";
import { type Edit, edits } from "../commits/changes.js";
import { applyEdits } from "../commits/edits.js";
import { addedText, withLineFeeds } from "../common/text.js";
import { loadDiffer } from "../common/text-diff.js";

/** Nothing tells the transport's `^[` for ESC from one that was typed, so neither can be carried over. */
function refuseAltered(text: string, current: string): void {
  const altered = [...new Set(current.match(/\^[@-_]/g))].find((pair) => text.includes(pair));
  if (altered === undefined) return;
  throw new GitHubError(
    "unsupported",
    `The text keeps ${quoted(altered)} from the one that it replaces, where gh may have put it for a control character. Nothing was sent. Leave it out, or have the user make this edit.`,
  );
}

/** The text to send in place of `current`. A model saw placeholders, so what they stand for goes back in. */
function withHiddenText(context: Context, edited: string, current: string): string {
  const text = context.forModel ? restoreHidden(edited, current) : edited;
  if (context.transport?.altersControlCharacters) refuseAltered(text, current);
  return text;
}

/** The model saw only a placeholder for all of `current`, so it may add around that and may not drop it. */
function withWithheldText(context: Context, edited: string, current: string): string {
  const parts = edited.split(OUTSIDERS_TEXT);
  if (parts.length === 2)
    return withHiddenText({ ...context, forModel: false }, parts.join(current), current);
  throw invalidInput(
    `body: the present text is withheld, and must not be lost. Put ${OUTSIDERS_TEXT} once where it should stay`,
  );
}

/** A placeholder must never take the place of what it stood for. */
function refusePlaceholder({ forModel }: Context, text: string, current = ""): void {
  if (forModel && text.includes(OUTSIDERS_TEXT) && !current.includes(OUTSIDERS_TEXT))
    throw invalidInput(`${OUTSIDERS_TEXT} stands for nothing here, and would be sent as it is. Leave it out`);
}

export const bodyEdits = lazy(() => ({
  edits: optional(
    edits(),
    "Replacements in the text as it is now, instead of `body`. The rest stays. They need `gh.read` too.",
  ),
}));

/** A new text, whole or as edits. */
interface BodyChange {
  body?: string;
  edits?: Edit[];
}

export function checkBodyChange({ body, edits }: BodyChange): string[] {
  if (body !== undefined && edits) return ["edits: give either body or edits, not both"];
  // An edit of a line that has them already is not to blame for them.
  return (edits ?? []).flatMap((edit, index) =>
    hasWrittenOutBreaks(edit.new) && !edit.old.includes("\\n")
      ? `edits[${index}].new: ${WRITTEN_OUT_BREAKS}`
      : [],
  );
}

/** A model's edits meet the text that it was shown, so that no match or error can tell it what is hidden. */
function edited(context: Context, current: string, list: readonly Edit[]): string {
  const shown = context.forModel ? withholdHidden(current).text : current;
  const unfold = (text: string): string => (context.forModel ? unfoldMarkup(text, shown) : text);
  const { text, problems } = applyEdits(
    shown,
    list.map((edit) => ({ ...edit, old: unfold(edit.old), new: unfold(edit.new) })),
  );
  if (problems.length > 0) throw invalidInput(...problems);
  return text;
}

type Change = [before: string, after: string];

/** A change as a diff, so that what goes is as plain as what comes. */
async function previewChange(
  context: Context,
  label: string,
  change: Change,
  asModelSees = change,
): Promise<PreviewPart> {
  const diffOf = await loadDiffer();
  const diff = ([before, after]: Change, show: (text: string) => string): string =>
    diffOf(`${withLineFeeds(show(before))}\n`, `${withLineFeeds(show(after))}\n`);
  const text = diff(change, markTypedSpellings);
  if (text === "") return { note: `${label} stays as it is.` };
  const forModel = context.forModel ? diff(asModelSees, (prose) => withholdHidden(prose).text) : undefined;
  return { label, text, language: "diff", forModel };
}

/** Someone's Markdown that a write is about to replace. */
interface Replaced {
  current: Sighting;
  /** What the preview calls it. */
  label: string;
  /** Whether the preview may hold the present text. */
  mayShow: boolean;
  /** Default: a body's. */
  maxCharacters?: number;
  /** Adds what must be in every version of the text. */
  finish?(text: string): string;
}

/** What a draft needs for one new text. */
interface PlannedText {
  text: string;
  preview: PreviewPart;
  warnings: string[];
  /** For the credentials guard. */
  added: string;
}

/** Plans a new text for an issue, a comment or a release, and refuses one that would erase something unseen. */
export async function planText(
  context: Context,
  change: BodyChange,
  { current, label, mayShow, maxCharacters = MAX_BODY_CHARACTERS, finish = (text) => text }: Replaced,
): Promise<PlannedText> {
  const before = current.text ?? "";
  const isWithheld = await context.withholds(before);
  const given = change.edits
    ? edited(context, isWithheld ? OUTSIDERS_TEXT : before, change.edits)
    : (change.body ?? "");
  if (!isWithheld && before !== "") refusePlaceholder(context, given, before);
  const whole = isWithheld
    ? withWithheldText(context, given, before)
    : withHiddenText(context, given, before);
  const text = checkLength(finish(whole), maxCharacters);
  const warnings = await context.seen.replace({
    current,
    next: { text },
    by: change.edits ? "edit" : "whole",
    droppedFolds: context.forModel
      ? foldsMissingFrom(withholdHidden(text).text, withholdHidden(before).text)
      : [],
  });
  const preview =
    mayShow && before !== ""
      ? await previewChange(context, label, [before, text], isWithheld ? [OUTSIDERS_TEXT, given] : undefined)
      : { label, text: mayShow ? text : finish(given) };
  return { text, preview, warnings: mayShow ? warnings : [], added: addedText(given, before) };
}

/** Refuses a new title if the old one has changed since it was read. A preview shows both, so it needs no warning. */
export async function checkTitle(
  context: Context,
  current: Sighting,
  text: string | undefined,
): Promise<void> {
  if (text === undefined) return;
  refusePlaceholder(context, text, current.text);
  await context.seen.replace({ current, next: { text }, by: "whole" });
}

/** Fails if a text that we added to has outgrown GitHub's limit. */
export function checkLength(text: string, most = MAX_BODY_CHARACTERS): string {
  if (text.length <= most || [...text].length <= most) return text;
  throw invalidInput(
    `body: with its hidden text it is over the limit of ${most} characters; shorten it, as nothing is cut`,
  );
}
