import { compileAutomaton, type State } from "./automaton.js";
import { baseName } from "./names.js";

export const MAX_GLOB_LENGTH = 300;
/** The time for each character of a path grows with these. */
const MOST_WILDCARDS = 200;

/** A piece of a glob. Given the state that follows it, it gives the state that it starts at. */
type Piece = (next: State) => State;

const one =
  (takes: (character: string) => boolean): Piece =>
  (next) => ({ takes, next: [next] });
const inTurn =
  (pieces: readonly Piece[]): Piece =>
  (next) =>
    pieces.reduceRight((after, piece) => piece(after), next);
const anyOf =
  (choices: readonly Piece[]): Piece =>
  (next) => ({ next: choices.map((choice) => choice(next)) });
const repeated =
  (piece: Piece, least: 0 | 1): Piece =>
  (next) => {
    const loop: State = { next: [next] };
    const again = piece(loop);
    loop.next.push(again);
    return least === 0 ? loop : again;
  };
const spelled = (text: string): Piece => inTurn([...text].map((own) => one((other) => other === own)));

const NOTHING: Piece = (next) => next;
const IN_NAME = one((character) => character !== "/");
const ANYTHING = repeated(
  one(() => true),
  0,
);

/** `**` as a whole segment, an escape, a class, the start of a group such as `@(a|b)`, or one character. */
const TOKEN =
  /(?<=^|[/{,(|])\*\*+(?:\/|(?=$|[},)|]))|(?<!\*)\/\*\*+$|\\.|\[[!^]?(?:\[:[a-z]{5,6}:\]|[^\]/]){1,100}\]|[@?*+]\(|./gsu;

const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};

/** `[abc]`, which also stands for itself, as in `app/[id].tsx`. */
function characterClass(token: string): Piece {
  const members = token
    .replace(/^\[!/, "[^")
    .replace(/\[:(\w+):\]/g, (all, name) => POSIX_CLASSES[name] ?? all);
  try {
    const regex = new RegExp(`^${members}$`);
    return anyOf([spelled(token), one((character) => character !== "/" && regex.test(character))]);
  } catch {
    return spelled(token);
  }
}

function pieceOf(token: string): Piece {
  if (token === "*") return repeated(IN_NAME, 0);
  if (token === "?") return IN_NAME;
  if (token.startsWith("/**")) return anyOf([NOTHING, inTurn([spelled("/"), ANYTHING])]);
  if (token.startsWith("**"))
    return token.endsWith("/") ? anyOf([NOTHING, inTurn([ANYTHING, spelled("/")])]) : ANYTHING;
  if (token.length > 1 && token.startsWith("[")) return characterClass(token);
  // Before a letter, a backslash has nothing to escape, and is a part of the name.
  return spelled(/^\\\W/.test(token) ? token.slice(1) : token);
}

/** A `{` or an `@(` that has yet to be closed. */
interface Group {
  opener: string;
  /** The pieces of each choice so far, and the text of them all. */
  choices: Piece[][];
  text: string;
}

/** A group that turned out to be none stands for its own characters. */
function ungrouped({ opener, choices }: Group): Piece[] {
  const separator = spelled(opener === "{" ? "," : "|");
  return [
    ...[...opener].map(pieceOf),
    ...choices.flatMap((pieces, index) => (index > 0 ? [separator, ...pieces] : pieces)),
  ];
}

function closed(group: Group): Piece {
  const either = anyOf(group.choices.map(inTurn));
  if (group.opener === "?(") return anyOf([NOTHING, either]);
  if (group.opener === "*(" || group.opener === "+(") return repeated(either, group.opener === "*(" ? 0 : 1);
  if (group.opener === "@(" || group.choices.length > 1) return either;
  const [, from, to] = /^(\w)\.\.(\w)$/.exec(group.text) ?? [];
  const asWritten = inTurn([...ungrouped(group), spelled("}")]);
  return from ? characterClass(`[${from}-${to}]`) : asWritten;
}

function parse(glob: string): Piece {
  const outer: Group[] = [];
  let group: Group = { opener: "", choices: [[]], text: "" };
  const leave = (pieces: Piece[]): void => {
    group = outer.pop() as Group;
    group.choices.at(-1)?.push(...pieces);
  };
  for (const [token] of glob.replace(/(?<=(?:^|\/)\*\*)(?:\/\*\*)+(?=\/|$)/g, "").matchAll(TOKEN)) {
    const [separator, closer] = group.opener === "{" ? ",}" : group.opener && "|)";
    if (/^(?:\{|[@?*+]\()$/.test(token)) {
      outer.push(group);
      group = { opener: token, choices: [[]], text: "" };
    } else if (token === closer) leave([closed(group)]);
    else if (token === separator) group.choices.push([]);
    else {
      group.choices.at(-1)?.push(pieceOf(token));
      group.text += token;
    }
  }
  while (outer.length > 0) leave(ungrouped(group));
  return inTurn(group.choices.flat());
}

/** Whether a text could mean anything but itself. */
export function isGlob(text: string): boolean {
  return /[*?[{\\]|[@+!]\(/.test(text);
}

/** Why a glob cannot be used, if it cannot. */
export function globProblem(glob: string): string | undefined {
  if (glob.length > MAX_GLOB_LENGTH) return `is over the limit of ${MAX_GLOB_LENGTH} characters for a glob`;
  return glob.includes("!(") ? "is not supported; use *, **, ?, [abc], {a,b} and a leading !" : undefined;
}

/** Why some globs cannot be used together, if they cannot. Only those count that are tried all along a path. */
export function costProblem(globs: readonly string[]): string | undefined {
  const costly = globs.filter((glob) => /\*|\+\(/.test(glob) || (isGlob(glob) && !glob.includes("/")));
  const wildcards = costly.join("").match(/\*+|[?[,|]/g)?.length ?? 0;
  return wildcards > MOST_WILDCARDS
    ? `has over ${MOST_WILDCARDS} wildcards in all; give fewer or simpler globs`
    : undefined;
}

function compileAsWritten(glob: string): (path: string) => boolean {
  const end: State = { next: [] };
  const fits = compileAutomaton(parse(glob)(end), end);
  return glob.includes("/") ? fits : (path) => fits(baseName(path));
}

/**
 * A test for a whole path, in time that is linear in it. A glob with no slash is for a name at any depth. One that was
 * typed with Windows' backslashes fits too. See {@link globProblem} for what must be refused first.
 */
export function compileGlob(glob: string): (path: string) => boolean {
  const fits = compileAsWritten(glob);
  if (!glob.includes("\\")) return fits;
  const fitsWithSlashes = compileAsWritten(glob.replaceAll("\\", "/"));
  return (path) => fits(path) || fitsWithSlashes(path);
}
