import { lstat } from "node:fs/promises";
import { plural } from "../operations/common/format.js";
import type { Checkout } from "./checkout.js";
import { losing, nameSome } from "./losses.js";
import { pathFrom } from "./outgoing.js";
import type { Inspection } from "./types.js";

const DIFF = ["diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative"];

function discarding(paths: string[], work: string): Promise<Inspection> {
  const risk = `It discards uncommitted work in ${plural(paths.length, "file")}: ${nameSome(paths)}.`;
  return losing(risk, "Discards", work);
}

function fieldsOf(listing = ""): string[] {
  return listing.split("\0").filter(Boolean);
}

interface Overwrite {
  /** Default: the whole working tree. */
  paths?: string[];
  /** The commit whose files are written. Default: those of the index. */
  source?: string;
  /** Which changes go: those that are not staged, those that are, or both. */
  drops: "unstaged" | "staged" | "both";
}

/** Uncommitted changes that writing other files over the working tree would discard. */
export async function overwrittenWork(
  checkout: Checkout,
  { paths = [], source, drops }: Overwrite,
): Promise<Inspection> {
  if (!(await checkout.ask("rev-parse", "--git-dir"))) return {};
  const status = [
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignore-submodules=all",
  ];
  const entries = fieldsOf(await checkout.read([...status, "--", ...paths]));
  const isLost = { unstaged: /^.[MTA]/, staged: /^[AMT][^AU]/, both: /^(?:[AMT][^AU]|[^AU][MTA])/ }[drops];
  const changed = entries
    .filter((entry) => isLost.test(entry) && !/^[AU][AU]/.test(entry))
    .map((entry) => entry.slice(3));
  const untracked = entries.filter((entry) => entry.startsWith("??")).map((entry) => entry.slice(3));
  const tree = source && untracked.length > 0 ? await checkout.commitOf(source) : undefined;
  const written = new Set(
    tree ? fieldsOf(await checkout.read(["ls-tree", "-rz", "--name-only", "--full-tree", tree])) : [],
  );
  const replaced = untracked.filter((path) => written.has(path));
  const lost = [...changed, ...replaced];
  if (lost.length === 0) return {};

  const sides = { unstaged: [[]], staged: [["--cached"]], both: [["--cached"], []] }[drops];
  const patches = await Promise.all(sides.map((side) => checkout.read([...DIFF, ...side, "--", ...paths])));
  const work = patches.join("") + replaced.map((path) => `Untracked: ${path}\n`).join("");
  return discarding(lost, work);
}

/** Files that a download would write over. */
export async function overwrittenFiles(checkout: Checkout, paths: string[]): Promise<Inspection> {
  const found = await Promise.all(
    paths.map((path) => lstat(pathFrom(checkout.cwd, path)).catch(() => undefined)),
  );
  const lost = paths.filter((_, index) => found[index]);
  if (lost.length === 0) return {};
  return losing(
    `It can overwrite ${plural(lost.length, "file")}: ${nameSome(lost)}.`,
    "Overwrites",
    lost.join("\n"),
  );
}

/**
 * What has been done by hand since a merge, or its kin, stopped at a conflict. Giving it up at once loses nothing.
 * @param head The ref that exists while it is under way.
 */
export async function abandonedWork(checkout: Checkout, head: string): Promise<Inspection> {
  if (!(await checkout.commitOf(head))) return {};
  // A rebase resets every file. The others keep an unstaged change to a file that they did not touch.
  const resetsAll = head === "REBASE_HEAD";
  // Newer versions of git keep the tree that they left in the working directory.
  const left = (await checkout.ask("rev-parse", "--quiet", "--verify", "AUTO_MERGE")) ?? "HEAD";
  const namesIn = async (...args: string[]): Promise<string[]> =>
    fieldsOf(await checkout.read([...DIFF, "--name-only", "--no-renames", "-z", ...args, "--"]));
  const [changed, staged] = await Promise.all([namesIn(left), namesIn("--cached")]);
  const touched = new Set(staged);
  const lost = changed.filter((path) => resetsAll || touched.has(path));
  if (lost.length === 0) return {};
  return discarding(lost, await checkout.read([...DIFF, left, "--"]));
}

/** @param args Those of `git clean`, with `--dry-run` among them. */
export async function cleanedFiles(checkout: Checkout, args: string[]): Promise<Inspection> {
  const listing = await checkout.ask("clean", ...args);
  if (!listing) return {};
  const count = listing.split("\n").length;
  return losing(
    `It deletes untracked files or folders (${count}), of which git has no copy.`,
    "Deletes",
    listing,
  );
}

/** @param only One entry, such as `stash@{1}`. Default: all. */
export async function droppedStashes(checkout: Checkout, only?: string): Promise<Inspection> {
  const start = only === undefined ? ["refs/stash"] : ["-1", /^\d+$/.test(only) ? `stash@{${only}}` : only];
  const listing = await checkout.ask("log", "--walk-reflogs", "--format=%H %gs", ...start, "--");
  if (!listing) return {};
  return losing("It discards stashed work.", "Discards", listing);
}
