import { foldMarkup } from "./folds.js";
import { showInvisible } from "./invisible.js";
import { type Author, isLine, joined, type Line, line, printValue, type Screen } from "./line.js";
import { codeBlock, plainText } from "./markdown.js";
import { withholdHidden } from "./prose.js";

/** A part of a tool's output. Operations say what a text is, and the library decides how it is shown. */
export interface Section {
  /** Stands above the body, and is repeated when the body continues on another page. */
  head?: Line | string;
  /** A string is other people's text, and a line is our own words. */
  body: Line | string;
  /**
   * What sort of text the string is.
   * - `prose`, the default: someone's Markdown.
   * - `plain`: someone's text that GitHub shows as it was typed, such as a commit message.
   * - `code`: someone's code, diff or log, with a prefix of ours (a number or a sign) on every line.
   * - `snippet`: someone's code with no such prefix.
   */
  kind?: "prose" | "plain" | "code" | "snippet";
  /** Who wrote the body. */
  author?: Author;
  /** For a text that needs no `author`, since it is never an outsider's. */
  isByBot?: boolean;
  /** The name under which the read noted this text as seen, so that a clipped page counts only for the part it holds. */
  shows?: string;
  /** Its collapsed details and HTML are folded. Tools set this, where the model can ask for the whole. */
  isFolded?: boolean;
}

/** What a model is shown. A plain string counts as other people's text. What is empty or false is left out. */
export type View = readonly (Section | Line | string | false | undefined)[];

export interface Displayed {
  head: string;
  body: string;
  fenced: boolean;
  shows?: string;
}

const WITHHELD = "[hidden text withheld; keep any <!--hidden N--> when you edit]";
const FOLDED = "[unfold: true opens each [folded N]; keep them when you edit]";

function displaySection(section: Section, screen?: Screen): Displayed {
  const { kind = "prose", author } = section;
  const head = printValue(section.head, screen);
  if (isLine(section.body)) return { head, body: section.body.print(screen).toWellFormed(), fenced: false };
  const body = screen && author ? screen(section.body, author) : section.body;
  // Outside a fence, no text can imitate what the screen put in its place.
  if (body !== section.body) return { head, body, fenced: false };
  if (kind === "plain") return { head, body: plainText(body.replace(/\r\n?/g, "\n")), fenced: true };
  if (kind !== "prose") return { head, body: showInvisible(body), fenced: kind === "snippet" };
  const { text, withheld } = withholdHidden(body);
  const shown = section.isFolded ? foldMarkup(text) : text;
  const marked = [head, withheld && WITHHELD, shown !== text && FOLDED].filter(Boolean).join(" ");
  return { head: marked, body: shown, fenced: true };
}

/** The same view with what bots wrote folded. What a person collapses is often the log that matters. */
export function foldingBots(view: View): View {
  return view.map((part) =>
    typeof part === "object" && !isLine(part) && (part.isByBot ?? part.author?.isBot)
      ? { ...part, isFolded: true }
      : part,
  );
}

/**
 * The one place where other people's text is made safe for a model.
 * @param screen Sees every title and body that has an author, and may replace it.
 */
export function display(view: View, screen?: Screen): Displayed[] {
  return view
    .filter((part): part is Section | Line | string => Boolean(part))
    .map((part): Section => (typeof part === "string" || isLine(part) ? { body: part } : part))
    .map(
      (section): Displayed => ({
        ...displaySection(section, screen),
        ...(section.shows && { shows: section.shows }),
      }),
    )
    .filter(({ head, body }) => head !== "" || body !== "");
}

export function print({ head, body, fenced }: Displayed): string {
  if (body === "") return head;
  return (head && `${head}\n`) + (fenced ? codeBlock(body) : body);
}

/** The characters that a view takes up, with a line break after each section. */
export function measure(view: View, screen?: Screen): number {
  return display(view, screen).reduce((length, section) => length + print(section).length + 1, 0);
}

/** Every text in a view that has an author. */
export function authoredIn(view: View): { text: string; author: Author }[] {
  const found: { text: string; author: Author }[] = [];
  display(view, (text, author) => {
    if (text !== "") found.push({ text, author });
    return "";
  });
  return found;
}

/** Stands for a text that `outsiders: "withhold"` keeps from a model. */
export const OUTSIDERS_TEXT = "[withheld: outsider]";

/** Something we tell the model about a result, as opposed to a part of it. */
export function notice(text: Line | string | undefined): Line | undefined {
  if (!text) return undefined;
  const notes = typeof text === "string" ? text.split("\n") : [text];
  return joined(
    notes.map((note) => line`[note] ${note}`),
    "\n",
  );
}
