import { staleCursor, type TextPosition } from "../core/cursor.js";
import { fingerprint } from "../core/hash.js";
import { type Displayed, print } from "./sections.js";

/** Where a page ended, when there is more. */
export interface Cut {
  section: number;
  offset: number;
  midLine: boolean;
}

interface Clipped {
  text: string;
  cut?: Cut;
}

/** A head that would crowd out its body is shown once, as a section that can itself be cut. */
export function withShortHeads(sections: Displayed[], room: number): Displayed[] {
  return sections.flatMap((section) =>
    section.head.length > room / 2
      ? [{ head: "", body: section.head, fenced: false }, ...(section.body ? [{ ...section, head: "" }] : [])]
      : section,
  );
}

function isMidLine({ body }: Displayed, offset: number): boolean {
  return offset > 0 && body[offset - 1] !== "\n";
}

/** The longest start of the section that fits: whole lines, or with `midLine` part of the first. */
function fitStart(
  section: Displayed,
  room: number,
  midLine: boolean,
): { text: string; used: number } | undefined {
  const { body } = section;
  // The fence depends on what it holds, so the size is only known once a candidate is printed.
  for (let length = Math.min(room, body.length - 1); length > 0; ) {
    const lineEnd = body.lastIndexOf("\n", length);
    const wholeLines = lineEnd > 0 && lineEnd < body.length - 1;
    if (!wholeLines && !midLine) return undefined;
    const end = wholeLines ? lineEnd : length - ((body.codePointAt(length - 1) ?? 0) > 0xffff ? 1 : 0);
    const text = print({ ...section, body: body.slice(0, end) });
    if (text.length <= room) return { text, used: wholeLines ? end + 1 : end };
    length = end - Math.ceil((text.length - room) / 3);
  }
  return undefined;
}

/** Prints sections from `start` into at most `room` characters, and names the first character left out. */
export function clip(sections: Displayed[], start: Omit<Cut, "midLine">, room: number): Clipped {
  const parts: string[] = [];
  let left = room;
  for (let index = start.section; index < sections.length; index++) {
    const whole = sections[index] as Displayed;
    const offset = index === start.section ? start.offset : 0;
    // The rest of a cut line lacks its prefix, and could pass for our own words without a fence.
    const fenced = whole.fenced || isMidLine(whole, offset);
    const section = { head: whole.head, body: whole.body.slice(offset), fenced };
    const text = section.body.length > left ? undefined : print(section);
    if (text !== undefined && text.length <= left) {
      parts.push(text);
      left -= text.length + 1;
      continue;
    }
    // A page that would hold little but a heading is not worth a call.
    const fitted = fitStart(section, left, left > room * 0.8);
    if (fitted) parts.push(fitted.text);
    const end = offset + (fitted?.used ?? 0);
    return { text: parts.join("\n"), cut: { section: index, offset: end, midLine: isMidLine(whole, end) } };
  }
  return { text: parts.join("\n") };
}

/** A long section serves many pages, and is hashed for the first alone. */
const marks = new WeakMap<Displayed, string>();

async function markOf(section: Displayed | undefined): Promise<string> {
  if (!section) return fingerprint("");
  const mark = marks.get(section) ?? (await fingerprint(`${section.head}\n${section.body}`));
  marks.set(section, mark);
  return mark;
}

export function continuation(cursor: string, midLine = false): string {
  return `\n[clipped${midLine ? " mid-line" : ""}] For more, repeat with cursor: "${cursor}"`;
}

/** The characters of a section's body that a page holds, which may be none. */
export interface ShownText {
  /** The section's `shows`. */
  name: string;
  /** The same object for each page of a long text, so that what is worked out from it can be kept. */
  section: Pick<Displayed, "body">;
  from: number;
  to: number;
}

/** What a page from `start` to `cut` holds of each section that names what it shows. */
export function shownTexts(
  sections: readonly Displayed[],
  start: Omit<Cut, "midLine">,
  cut: Cut | undefined,
): ShownText[] {
  return sections.flatMap((section, index) => {
    const { shows: name, body } = section;
    const offsetAt = (place: Omit<Cut, "midLine"> | undefined): number => {
      if (!place || place.section > index) return body.length;
      return place.section === index ? place.offset : 0;
    };
    return name === undefined ? [] : { name, section, from: offsetAt(start), to: offsetAt(cut) };
  });
}

export interface TextPaging {
  /** Told what the page holds. Where a page is printed more than once, the last call counts. */
  onShown?(texts: ShownText[]): void;
  /** Where an earlier page of the same text ended. */
  start?: TextPosition;
  /** The cursor for what follows this whole text. */
  next?: string;
  cursorAt(position: TextPosition): Promise<string>;
}

const WIDEST_POSITION: TextPosition = { section: 999_999, offset: 999_999_999, mark: "999999999" };

/** One page of at most `budget` characters, which ends with the cursor for the next. */
export async function printPage(displayed: Displayed[], budget: number, paging: TextPaging): Promise<string> {
  const sections = withShortHeads(displayed, budget / 2);
  const start = paging.start ?? { section: 0, offset: 0 };
  if (paging.start && paging.start.mark !== (await markOf(sections[start.section]))) throw staleCursor();

  const ending = paging.next === undefined ? "" : continuation(paging.next);
  const whole = clip(sections, start, budget - ending.length);
  if (!whole.cut) {
    paging.onShown?.(shownTexts(sections, start, undefined));
    return whole.text + ending;
  }

  // The check digits of a cursor vary in number, hence the slack.
  const reserved = continuation(await paging.cursorAt(WIDEST_POSITION), true).length + 8;
  const { text, cut = whole.cut } = clip(sections, start, budget - Math.max(reserved, ending.length));
  const cursor = await paging.cursorAt({ ...cut, mark: await markOf(sections[cut.section]) });
  paging.onShown?.(shownTexts(sections, start, cut));
  return text + continuation(cursor, cut.midLine);
}
