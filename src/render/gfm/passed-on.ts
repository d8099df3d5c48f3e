// Some of what the page leaves out is still passed on, since a reader needs it to follow what the page does
// show: where a link leads, what a picture is called, which language some code is in. These are the bounds.

const MAX_ALT_TEXT = 40;
const SCHEME = /^[a-z][a-z0-9+.-]*:/i;
const WORKING_SCHEME = /^(?:https?|mailto):/i;

/** Whether a link's destination is an address, and not a sentence or data. */
export function isAddress(destination: string): boolean {
  const address = destination.replace(/^<|>$/g, "");
  if (/[\s<>]|&(?:#|nbsp;)/.test(address)) return false;
  return !SCHEME.test(address) || WORKING_SCHEME.test(address);
}

/** Whether a picture's alt text is no more than a name for it, such as that of a screenshot's file. */
export function isPictureName(alt: string): boolean {
  return alt.length <= MAX_ALT_TEXT && !/[<[\n]/.test(alt);
}

/** Whether the label of a reference or footnote is one short word. */
export function isPlainLabel(label: string): boolean {
  return /^\^?[\w.#/-]{0,20}$/.test(label);
}

/** The language with which a fence's info string starts, or nothing. */
export function languageOf(info: string): string {
  return /^[\w+#.-]{1,20}(?![\w+#.-])/.exec(info)?.[0] ?? "";
}
