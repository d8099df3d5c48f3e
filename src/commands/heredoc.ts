import { unsupported } from "./refusal.js";

/** `<<'EOF'`, its text and its last line. With the word in quotes, bash expands nothing in the text. */
const HEREDOC = String.raw`<<[ \t]*(?<quote>['"])(?<word>\w{1,40})\k<quote>[ \t]*\n(?<text>(?:[^\n]*\n)*?)\k<word>`;
const AS_ARGUMENT = new RegExp(String.raw`"\$\([ \t]*cat[ \t]*${HEREDOC}\n[ \t\n]*\)"`, "y");
const AS_INPUT = new RegExp(String.raw`(?<=[ \t])${HEREDOC}[ \t\n]*$`, "y");

/** bash 3.2, which macOS has, takes a stray `)` in the text for the end of the substitution, and expands the rest. */
function couldEndEarly(text: string): boolean {
  return /[$`"]/.test(text) && text.replace(/(?<!\\)\([^()'"\\\n]*\)/g, "").includes(")");
}

interface Heredoc {
  text: string;
  /** Where the line goes on. */
  end: number;
  /** It is the program's standard input, and not one of its arguments. */
  isInput: boolean;
}

/** The quoted heredoc that starts at this place of a line, if one does. */
export function heredocAt(line: string, start: number, isForShell: boolean): Heredoc | undefined {
  const isInput = line[start] === "<";
  const pattern = isInput ? AS_INPUT : AS_ARGUMENT;
  pattern.lastIndex = start;
  const { word, text } = pattern.exec(line)?.groups ?? {};
  if (text === undefined) return undefined;
  // bash ends the text at the first such line, even at `EOF)`, and runs what follows.
  if (new RegExp(`^${word}\\b`, "m").test(text)) {
    throw unsupported(`A heredoc with a line that starts with ${word}`, "End it with another word.");
  }
  if (isForShell && !isInput && couldEndEarly(text)) {
    throw unsupported('A stray ")" in a heredoc', "Put the text in single quotes, or in a file.");
  }
  return { text: text.replace(/(?<!\n)\n+$/, ""), end: pattern.lastIndex, isInput };
}
