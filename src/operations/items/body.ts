import { invalidInput } from "../../core/errors.js";
import { restoreHidden } from "../../render/prose.js";
import type { Context } from "../operation.js";
import { body as bodyField, MAX_BODY_CHARACTERS } from "../shared/fields.js";

/** The text to send in place of `current`. A model saw placeholders, so what they stand for goes back in. */
export function withHiddenText(context: Context, edited: string, current: string): string {
  return context.forModel ? restoreHidden(edited, current) : edited;
}

/** Fails if a body that we added to has outgrown GitHub's limit. */
export function checkLength(body: string): string {
  if (bodyField.safeParse(body).success) return body;
  throw invalidInput(
    `body: with its hidden text it is over the limit of ${MAX_BODY_CHARACTERS} characters; shorten it, as nothing is cut`,
  );
}
