import { invalidInput } from "../../core/errors.js";
import { restoreHidden } from "../../render/prose.js";
import type { Context } from "../operation.js";
import { body as bodyField, MAX_BODY_CHARACTERS } from "../shared/fields.js";

/** The text to send in place of `current`. A model saw placeholders, so what they stand for goes back in. */
export function replacing(context: Context, edited: string, current: string): string {
  return context.forModel ? restoreHidden(edited, current) : edited;
}

/** Fails if a body that we added to has outgrown GitHub's limit. */
export function checkLength(body: string): string {
  if (bodyField.safeParse(body).success) return body;
  throw invalidInput(
    `body: with its hidden text it is over the limit of ${MAX_BODY_CHARACTERS} characters; shorten it, as nothing is cut`,
  );
}

/** The lines that an edit adds, so that a key which someone else pasted does not block every later edit. */
export function addedText(edited: string, current: string): string {
  const existing = new Set(current.split(/\r?\n/));
  // A private key is recognised by its first line, which a new key shares with an old one.
  return edited
    .split(/\r?\n/)
    .filter((line) => !existing.has(line) || /PRIVATE KEY(?: BLOCK)?-----\W{0,10}$/.test(line))
    .join("\n");
}

/** Whether GitHub stored this text. It may trim it and change its line endings. */
export function sameText(stored: string | null | undefined, sent: string | undefined): boolean {
  const [left, right] = [stored, sent].map((text) => (text ?? "").replaceAll("\r\n", "\n").trim());
  return left === right;
}
