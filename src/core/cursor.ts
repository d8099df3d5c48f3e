import { GitHubError, invalidInput } from "./errors.js";
import { fingerprint } from "./hash.js";

/** The first piece of a sequence that was left out. */
export interface PiecePosition {
  /** The source's own name for the chunk that holds the piece. Absent for the first chunk. */
  from?: string;
  index: number;
  /** Kept because a page number means nothing under another page size. */
  pageSize?: number;
  /** A fingerprint of the version being read. */
  version?: string;
}

/** The first character left out of a page's text, when the pieces themselves were too long. */
export interface TextPosition {
  section: number;
  offset: number;
  /** A fingerprint of that section. */
  mark: string;
}

export interface Position {
  piece: PiecePosition;
  text?: TextPosition;
}

export const MAX_CURSOR_LENGTH = 400;

/** @param query Identifies the call, apart from its cursor and limit. */
export async function encodeCursor(query: string, { piece, text }: Position): Promise<string> {
  // The page size is always there, so that no cursor can be taken for a decimal number.
  const fields = [
    piece.index || "",
    piece.pageSize ?? 0,
    piece.version,
    text?.section,
    text?.offset,
    text?.mark,
  ];
  const body = [...fields, piece.from].join(".");
  // Dots at the end would read as an ellipsis, and be left out by whoever copies the cursor.
  return `${await fingerprint(`${body}\n${query}`)}.${piece.from ? body : body.replace(/\.+$/, "")}`;
}

export async function decodeCursor(query: string, cursor: string): Promise<Position> {
  const [check, ...fields] = cursor.split(".");
  while (fields.length < 7) fields.push("");
  const [index, pageSize, version, section, offset, mark, ...from] = fields;
  const isNumeric = fields.slice(0, 6).every((field) => /^\d{0,10}$/.test(field));
  if (!isNumeric || check !== (await fingerprint(`${fields.join(".")}\n${query}`))) {
    throw invalidInput(
      "cursor: it does not belong to this query. Pass it unchanged, with the other arguments of the call that gave it.",
    );
  }
  return {
    piece: {
      from: from.join(".") || undefined,
      index: Number(index),
      pageSize: Math.min(Number(pageSize), 100) || undefined,
      version: version || undefined,
    },
    text: mark ? { section: Number(section), offset: Number(offset), mark } : undefined,
  };
}

export function staleCursor(): GitHubError {
  return new GitHubError(
    "stale",
    "The content changed since this cursor was given. Read it again without `cursor`.",
  );
}
