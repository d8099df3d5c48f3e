export const BOM = "\uFEFF";

/** Lines as git counts them, each with its ending. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

export function withoutEnding(line: string): string {
  return line.endsWith("\n") ? line.slice(0, line.endsWith("\r\n") ? -2 : -1) : line;
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

export function withLineFeeds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** The lines that an edit adds, so that a key which someone else pasted does not block every later edit. */
export function addedText(edited: string, current: string): string {
  return addedLines(edited.split(/\r?\n/), new Set(current.split(/\r?\n/)));
}

export function addedLines(lines: readonly string[], existing: ReadonlySet<string>): string {
  // A private key is recognised by its first line, which a new key shares with an old one.
  return lines
    .filter((line) => !existing.has(line) || /PRIVATE KEY(?: BLOCK)?-----\W{0,10}$/.test(line))
    .join("\n");
}

/** Whether GitHub stored this text. It may trim it and change its line endings. */
export function sameText(stored: string | null | undefined, sent: string | undefined): boolean {
  const [left, right] = [stored, sent].map((text) => withLineFeeds(text ?? "").trim());
  return left === right;
}
