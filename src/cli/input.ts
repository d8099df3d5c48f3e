import { OPTIONS, textOf } from "./arguments.js";
import { fileOptionOf, takesAnyFile } from "./catalog.js";
import { UsageError } from "./exit.js";
import { commandName, kebab, quote } from "./names.js";
import { isObject, readJson } from "./read-json.js";
import { fileError, readBytes, readText } from "./read-text.js";
import type { Arguments, Command, Flag, Io } from "./types.js";

type Entry = [field: string, value: unknown];

const IS_URL = /^https?:\/\/\S+$/i;
/** Main arguments that are only one of the things that a pasted page can name. The tool spreads a `url` over them all. */
const PARTS_OF_A_PAGE = ["pr", "ref", "base", "path", "run", "tag"];

function pairsOf(texts: readonly string[], subject: string): Record<string, string> {
  const pairs = new Map<string, string>();
  for (const text of texts) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!key) throw new UsageError(`${subject}: ${quote(text)} must be key=value.`);
    if (pairs.has(key)) throw new UsageError(`${subject}: ${quote(key)} is given twice.`);
    pairs.set(key, value);
  }
  return Object.fromEntries(pairs);
}

/** Numbers, choices and lists with commas stay text: the tool reads them as it does a model's. */
async function fieldValue({ type }: Flag, texts: readonly string[], subject: string): Promise<unknown> {
  const [first = ""] = texts;
  if (type === "switch") return first === "true";
  if (type === "pairs" && !/^\s*\{/.test(first)) return pairsOf(texts, subject);
  if (type !== "json" && type !== "pairs") return texts.length === 1 ? first : texts;
  const values = await Promise.all(texts.map((text) => readJson(text, subject)));
  return values.length === 1 ? values[0] : values.flat();
}

function mainEntries({ operation, main, flags }: Command, words: readonly string[]): Entry[] {
  const [word] = words;
  if (word === undefined) return [];
  const flagOf = (name: string | undefined): Flag | undefined => flags.find(({ field }) => field === name);
  if (words.some((one) => one.trim() === ""))
    throw new UsageError("An argument is empty. Give it a value, or leave it out.");
  if (main && flagOf(main)?.type === "list") return [[main, words]];
  // `1,234` may be one number.
  const numbers = words
    .flatMap((one) => (/^\d{1,3}(?:,\d{3})+$/.test(one) ? one : one.split(/(?<=^[#\d,]+),/)))
    .filter(Boolean);
  if (main === "number" && flagOf("numbers") && numbers.length > 1) return [["numbers", numbers]];
  if (!main || words.length > 1) {
    const takes = main
      ? `only its ${kebab(main)} without a flag. Quote a value that has spaces`
      : "only flags";
    const name = commandName(operation);
    throw new UsageError(
      `${quote(words[main ? 1 : 0] as string)} is one argument too many: ${name} takes ${takes}. See hubkeep ${name} --help.`,
    );
  }
  if (IS_URL.test(word) && PARTS_OF_A_PAGE.includes(main) && flagOf("repo")) return [["url", word]];
  if (main === "pr" && flagOf("ref") && !/^(?:\S*#)?\d{1,6}$|\/pull\/\d/.test(word)) return [["ref", word]];
  const [, base, head] = (main === "base" && /^(.+?)\.{3}(.+)$/.exec(word)) || [];
  return base ? Object.entries({ base, head }) : [[main, word]];
}

/** An operation's input, from its main argument, its flags, the files that they name, and `--input`. */
export async function inputOf(command: Command, args: Arguments, io: Io): Promise<Record<string, unknown>> {
  let stdinReader: string | undefined;
  function claimStdin(path: string, subject: string): void {
    if (path === "-" && stdinReader)
      throw new UsageError(`${stdinReader} and ${subject} cannot both read standard input.`);
    if (path === "-") stdinReader = subject;
  }
  async function read(path: string, subject: string): Promise<string> {
    claimStdin(path, subject);
    const text = await readText(path, subject, io);
    if (text.trim() === "") throw fileError(path, subject, "is empty");
    return text;
  }

  const entries = mainEntries(command, args.words);
  for (const flag of command.flags) {
    const name = kebab(flag.field);
    const texts = args.values.get(name);
    if (flag.type !== "list" && texts?.[0] === "-" && fileOptionOf(flag))
      throw new UsageError(`To read standard input, use --${name}-file -.`);
    if (texts) entries.push([flag.field, await fieldValue(flag, texts, `--${name}`)]);
    const [path] = args.values.get(fileOptionOf(flag)?.name ?? "") ?? [];
    const subject = `--${name}-file`;
    if (path && flag.field === "content" && takesAnyFile(command)) {
      claimStdin(path, subject);
      const bytes = await readBytes(path, subject, io);
      if (bytes.length === 0) throw fileError(path, subject, "is empty");
      entries.push(["base64", bytes.toString("base64")]);
    } else if (path)
      entries.push([
        flag.field,
        await fieldValue(
          flag.type === "pairs" ? { ...flag, type: "json" } : flag,
          [await read(path, subject)],
          subject,
        ),
      ]);
  }

  const json = textOf(args, OPTIONS.input);
  if (json !== undefined) {
    if (/^[\w-]+=/.test(json) && command.flags.some(({ field }) => field === "inputs"))
      throw new UsageError("--input takes all the fields as JSON. Did you mean --inputs?");
    const given = await readJson(/^\s*[{[]/.test(json) ? json : await read(json, "--input"), "--input");
    if (!isObject(given)) throw new UsageError('--input must be one JSON object, such as {"number": 7}.');
    entries.push(...Object.entries(given));
  }

  const input = new Map<string, unknown>();
  for (const [field, value] of entries) {
    const earlier = input.get(field);
    const isSame = typeof value !== "object" && String(earlier) === String(value);
    if (input.has(field) && !isSame)
      throw new UsageError(`--${kebab(field)} is given twice, with different values.`);
    input.set(field, value);
  }
  return Object.fromEntries(input);
}
