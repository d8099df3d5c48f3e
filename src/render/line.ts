import { inline, literal } from "./markdown.js";

/** Who wrote a piece of text on GitHub. */
export interface Author {
  /** Null for a deleted account, or a commit that belongs to none. */
  login: string | null;
  /** GitHub's `author_association`, such as `MEMBER`. */
  association?: string | null;
  /** The account is an App's. */
  isBot?: boolean;
  /** The text's address on the web, which tells its repository. Default: the repository of the call. */
  url?: string;
  /** The login comes from a commit, into which anyone can write anyone's address. */
  isClaimed?: boolean;
  /** Someone else who could have chosen the text, such as the author of the pull request that holds a commit. */
  via?: Author;
}

/** Gives what is shown in place of something that an author wrote. */
export interface Screen {
  (text: string, author: Author): string;
  /** Whether GitHub has confirmed that the author can push. */
  hasWriteAccess?(author: Author): boolean;
}

/** Our own words, with other people's escaped inside them. {@link line} makes one. */
export interface Line {
  /** The finished text. It is put together only now, so that `screen` can replace what an author wrote. */
  print(screen?: Screen): string;
}

/** What a line can hold. A string is someone else's text, and `false`, `null` and `undefined` are left out. */
export type LineValue = Line | string | number | false | null | undefined;

export function printValue(value: LineValue, screen?: Screen): string {
  if (value === false || value === null || value === undefined) return "";
  return isLine(value) ? value.print(screen) : inline(String(value));
}

export function isLine(value: unknown): value is Line {
  return typeof (value as Partial<Line> | undefined)?.print === "function";
}

/**
 * Our own words for a model, in which values stay values: their line breaks become spaces, and invisible characters are withheld.
 * @example
 * ```ts
 * line`Deployment ${id} is ${state}: ${description}`
 * ```
 */
export function line(parts: TemplateStringsArray, ...values: LineValue[]): Line {
  return {
    print: (screen) => String.raw({ raw: parts }, ...values.map((value) => printValue(value, screen))),
  };
}

/** A path, branch or address in a line. It must stay exact, so invisible characters are spelled out, not withheld. */
export function identifier(name: string): Line {
  return { print: () => literal(name) };
}

/** A title or other short text in a line, with who wrote it. */
export function writtenBy(author: Author, text: string): Line {
  return { print: (screen) => inline(screen ? screen(text, author) : text) };
}

/** An {@link identifier} that someone chose, such as the branch of a fork. */
export function namedBy(author: Author, name: string): Line {
  return { print: (screen) => literal(screen ? screen(name, author) : name) };
}

/** The values that are not empty, with our own `separator` between them. */
export function joined(values: readonly LineValue[], separator: string): Line {
  return {
    print: (screen) =>
      values
        .map((value) => printValue(value, screen))
        .filter(Boolean)
        .join(separator),
  };
}
