import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { isAbsolute, sep } from "node:path";
import { GitHubError, invalidInput, messageOf, quoted } from "../core/errors.js";
import type { Limits } from "../core/limits.js";
import { addedLines } from "../operations/common/text.js";
import type { PreviewPart } from "../render/preview.js";
import type { Checkout } from "./checkout.js";
import { unsupported } from "./refusal.js";
import type { Effect, Push } from "./types.js";

/** Something that a command sends beside its arguments. */
interface Outgoing {
  /** For the credentials guard, each under the name of its file or commit. */
  texts: { place: string; text: string }[];
  /** It becomes a body or a comment. */
  isProse?: boolean;
  /** For the workflow guard. */
  paths?: string[];
  preview: PreviewPart[];
  /** What an approval is bound to. */
  identity: unknown;
}

const MOST_PATCH_CHARS_SHOWN = 200_000;
/** Plumbing, so that no setting or attribute can hide a change. A merge shows what it adds to all its parents. */
const EACH_COMMIT = [
  "diff-tree",
  "--stdin",
  "-r",
  "-c",
  "--root",
  "--no-renames",
  "--ignore-submodules=none",
];
const WITH_MESSAGES = ["--always", "--pretty=fuller", "--encoding=UTF-8", "--patch"];

/** Joined and not resolved, since `link/..` is the parent of the link's target. */
export function pathFrom(cwd: string, path: string): string {
  return isAbsolute(path) ? path : cwd + sep + path;
}

/** Lets the guard read the ASCII in UTF-16 and UTF-32. */
function withoutNuls(text: string): string {
  return text.includes("\0") ? `${text}\n${text.replaceAll("\0", "")}` : text;
}

async function outgoingFile(cwd: string, path: string, isText: boolean, maxBytes: number): Promise<Outgoing> {
  if (path === "-") throw unsupported("Text from standard input", "Give it as an argument or in a file.");
  const unreadable = (error: unknown): never => {
    throw invalidInput(`the file ${quoted(path)} cannot be read (${messageOf(error)}).`);
  };
  const found = await stat(pathFrom(cwd, path)).catch(unreadable);
  // A device, or a file under /proc, would give gh something else than it gives us.
  if (!found.isFile()) throw invalidInput(`${quoted(path)} is not a regular file.`);
  if (found.size > maxBytes) {
    throw new GitHubError(
      "too_large",
      `${quoted(path)} is over ${maxBytes} bytes, too much to check. Nothing was sent.`,
    );
  }
  const bytes = await readFile(pathFrom(cwd, path)).catch(unreadable);
  if (bytes.length !== found.size) throw invalidInput(`${quoted(path)} changes while it is read.`);
  // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
  if (isText && (!isUtf8(bytes) || bytes.includes(0))) {
    throw invalidInput(
      `the file ${quoted(path)} is not UTF-8 text, and gh would send it garbled. Save it as UTF-8.`,
    );
  }
  const text = bytes.toString();
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  const label = `File ${path}`;
  return {
    texts: [{ place: path, text: withoutNuls(text) }],
    isProse: isText,
    preview: [isText ? { label, text } : { label, value: [`${bytes.length} bytes`, `SHA-256 ${sha256}`] }],
    identity: { path, sha256 },
  };
}

/** A push can also move a branch to commits that the remote already has. */
async function pathsMoved(checkout: Checkout, { from, to }: Push["updates"][number]): Promise<string> {
  if (!from || !to || !(await checkout.commitOf(from))) return "";
  return checkout.read(["diff-tree", "-r", "--no-renames", "--name-only", "-z", from, to]);
}

/**
 * What each commit of a patch adds: its message, its files' names, and their new lines. A line that the same commit
 * removes was only moved, so it is on the remote already or was found in an earlier commit.
 */
function additionsIn(patch: string): Outgoing["texts"] {
  return patch.split(/(?<=^|\n)(?=commit \w{40})/).flatMap((commit) => {
    const [message = "", ...diffs] = commit.split(/\n(?=diff --)/);
    const files = diffs.map((diff) => {
      const [head = "", ...hunks] = diff.split(/\n(?=@@)/);
      // A merge has a column of signs for each parent.
      const columns = (/^@+/.exec(hunks[0] ?? "")?.[0].length ?? 2) - 1;
      const lines = hunks.flatMap((hunk) => hunk.split("\n").slice(1));
      const signed = (sign: string): string[] =>
        lines.filter((line) => line.slice(0, columns).includes(sign)).map((line) => line.slice(columns));
      return {
        place: /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(head)?.[1] ?? "",
        head,
        added: signed("+"),
        removed: signed("-"),
      };
    });
    const removed = new Set(files.flatMap((file) => file.removed));
    return [
      {
        place: message.slice(0, "commit ".length + 7),
        text: [message, ...files.map(({ head }) => head)].join("\n"),
      },
      ...files.map(({ place, added }) => ({ place, text: withoutNuls(addedLines(added, removed)) })),
    ];
  });
}

/** @param ofTheRest Ends the sentence "120 more characters …". */
export function patchPreview(label: string, patch: string, most: number, ofTheRest: string): PreviewPart[] {
  return [
    { label, text: patch.slice(0, most).toWellFormed(), language: "diff" },
    { note: patch.length > most ? `${patch.length - most} more characters ${ofTheRest}.` : undefined },
  ];
}

async function outgoingCommits(checkout: Checkout, { updates, known }: Push): Promise<Outgoing> {
  const preview: PreviewPart[] = updates.map(({ branch, from, to }) => ({
    label: `Branch ${branch}`,
    value: to
      ? [from, to].filter(Boolean).join(" to ")
      : "its commits were not examined, as no checkout has them",
  }));
  const tips = updates.flatMap(({ to }) => to ?? []);
  if (tips.length === 0) return { texts: [], preview, identity: updates };

  const range = [...tips, ...known.map((sha) => `^${sha}`)].join("\n");
  const commits = await checkout.read(["rev-list", "--ignore-missing", "--stdin"], `${range}\n`);
  const [changes, patch, ...names] = await Promise.all([
    checkout.read([...EACH_COMMIT, ...WITH_MESSAGES, "--text", "--unified=0", "--find-renames"], commits),
    checkout.read([...EACH_COMMIT, ...WITH_MESSAGES, "--stat"], commits),
    checkout.read([...EACH_COMMIT, "--no-commit-id", "--name-only", "-z"], commits),
    ...updates.map((update) => pathsMoved(checkout, update)),
  ]);
  preview.push(
    ...patchPreview("New commits", patch, MOST_PATCH_CHARS_SHOWN, "are pushed but not shown here"),
  );
  return { texts: additionsIn(changes), paths: names.join("\0").split("\0"), preview, identity: updates };
}

export async function outgoingOf(effect: Effect, checkout: Checkout, limits: Limits): Promise<Outgoing[]> {
  const all: Outgoing[] = [];
  for (const path of new Set(effect.textFiles))
    all.push(await outgoingFile(checkout.cwd, path, true, limits.maxFileBytes));
  let room = limits.maxResponseBytes;
  for (const path of new Set(effect.assets)) {
    const asset = await outgoingFile(checkout.cwd, path, false, room);
    room -= (await stat(pathFrom(checkout.cwd, path))).size;
    all.push(asset);
  }
  if (effect.push) all.push(await outgoingCommits(checkout, effect.push));
  return all;
}
