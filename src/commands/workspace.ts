import { lstat, readdir, realpath } from "node:fs/promises";
import { devNull } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Host } from "../core/api.js";
import { invalidInput, quoted } from "../core/errors.js";
import type { Limits } from "../core/limits.js";
import { Checkout, UNATTENDED } from "./checkout.js";
import type { CommandOptions } from "./command-options.js";
import { pathFrom } from "./outgoing.js";
import type { Command } from "./parse.js";
import { hostnameOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Effect } from "./types.js";

/** With the spellings that Windows takes for it. */
const GIT_FOLDER = /^(?:\.git[. ]*|git~1)(?::|$)/i;

/** Each would take git or gh to another place than `cwd` and the command line name. */
const REDIRECTIONS = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_INDEX_FILE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_NAMESPACE",
  "GIT_CONFIG",
  "GH_REPO",
];

export function environmentFor(
  host: Host,
  root: string,
  base: CommandOptions["env"] = process.env,
): NodeJS.ProcessEnv {
  const env = {
    ...base,
    ...UNATTENDED,
    ...Object.fromEntries(REDIRECTIONS.map((name) => [name, undefined])),
    GH_HOST: hostnameOf(host),
    // gh starts git too, with addresses of its own choosing.
    GIT_ALLOW_PROTOCOL: new URL(host.webUrl).protocol.slice(0, -1),
    GIT_CEILING_DIRECTORIES: dirname(root),
  };
  // Downloads named HEAD, config, objects and refs would pass for a repository, whose settings can run programs.
  return withSetting(env, "safe.bareRepository", "explicit");
}

/** Where a path leads once links are followed, though its end may not exist yet. Nothing for a broken link. */
async function destinationOf(path: string): Promise<string | undefined> {
  const missing: string[] = [];
  for (let start = path; start !== dirname(start); start = dirname(start)) {
    const real = await realpath(start).catch(() => undefined);
    if (real) return missing.includes("..") ? undefined : join(real, ...missing.reverse());
    if (await lstat(start).catch(() => undefined)) return undefined;
    missing.push(basename(start));
  }
  return undefined;
}

/** Whether this is one of the files under `root` that are not git's own. */
function isWorkFile(root: string, path: string | undefined): boolean {
  const way = path === undefined ? ".." : relative(root, path);
  return !isAbsolute(way) && !way.split(sep).some((segment) => segment === ".." || GIT_FOLDER.test(segment));
}

const LONGEST_PATH = 4096;

async function confinePath(root: string, path: string): Promise<void> {
  // gh tidies some paths before it opens them, and leaves others to the system.
  const readings = [pathFrom(root, path), resolve(root, path)];
  const destinations =
    path.length > LONGEST_PATH ? [undefined] : await Promise.all(readings.map(destinationOf));
  if (destinations.every((destination) => isWorkFile(root, destination))) return;
  throw unsupported(`The path ${quoted(path)}`, "Use one inside the working directory and outside .git.");
}

/** Refuses a command that names a file outside `root`, which is a real path. */
export async function confineFiles(root: string, effect: Effect): Promise<void> {
  const { textFiles = [], assets = [], paths = [], fills } = effect;
  for (const path of new Set([...textFiles, ...assets, ...paths])) await confinePath(root, path);
  if (fills === undefined) return;
  await confinePath(root, fills);
  const entries = await readdir(resolve(root, fills), { withFileTypes: true }).catch(() => []);
  // An asset with a link's name would be written through it.
  for (const entry of entries) if (entry.isSymbolicLink()) await confinePath(root, join(fills, entry.name));
}

function withSetting(env: NodeJS.ProcessEnv, key: string, value: string): NodeJS.ProcessEnv {
  const count = Number(env.GIT_CONFIG_COUNT || 0);
  return {
    ...env,
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: key,
    [`GIT_CONFIG_VALUE_${count}`]: value,
  };
}

/** The hooks that git would start for these commands. */
const HOOKS: Record<string, RegExp> = {
  commit: /^(?:pre-commit|prepare-commit-msg|commit-msg|post-commit)$/,
  push: /^pre-push$/,
  merge: /^(?:pre-merge-commit|commit-msg|post-merge)$/,
  pull: /^(?:pre-merge-commit|post-merge)$/,
  rebase: /^(?:pre-rebase|post-rewrite)$/,
  checkout: /^post-checkout$/,
  switch: /^post-checkout$/,
};

async function skippedHooks({ name }: Command, folder: string): Promise<string[]> {
  const hooks = (await readdir(folder).catch(() => [])).filter((file) =>
    HOOKS[name.split(" ").at(-1) ?? ""]?.test(file),
  );
  if (hooks.length === 0) return [];
  return [`Hooks in the working tree are not run, so git skips ${hooks.join(", ")}.`];
}

/** From a subfolder, git can name the rest of the repository. Reading it is harmless, and changing it is not. */
function refuseOuterPaths({ subcommand, given }: Command): void {
  const outer = given.operands.find((path) => isAbsolute(path) || /^:|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path));
  if (outer === undefined || subcommand.kind !== "local") return;
  throw unsupported(`The path ${quoted(outer)}`, "Give a relative one inside the working directory.");
}

/** Checks that the working directory belongs to the repository on which a command works, and gives the environment to run in. */
export async function enterRepository(
  command: Command,
  place: CommandOptions & { cwd: string; env: NodeJS.ProcessEnv },
  limits: Limits,
): Promise<{ env: NodeJS.ProcessEnv; notes?: string[] }> {
  const { cwd } = place;
  const env = { ...place.env, GIT_CEILING_DIRECTORIES: undefined };
  const checkout = new Checkout({ ...place, env }, limits);
  const usesRepository =
    command.program === "git"
      ? !/^git (?:clone|ls-remote|help)$/.test(command.name)
      : command.name === "gh pr checkout";
  // Other writes can send files and commit messages from the clone.
  if (!usesRepository && command.subcommand.kind !== "write" && command.name !== "git ls-remote")
    return place;
  const [top, hooks = ""] =
    (await checkout.ask("rev-parse", "--show-toplevel", "--git-path", "hooks"))?.split("\n") ?? [];
  const root = top && (await realpath(top));
  // A folder with no tracked file only happens to lie in a repository, such as one of dotfiles in a home folder.
  if (!root || (root !== cwd && !(await checkout.ask("ls-tree", "--name-only", "HEAD")))) {
    if (!usesRepository) return place;
    throw invalidInput(
      `${command.name} needs the working directory to be the root of a repository or one of its tracked folders, and it is not. To make it one, run git clone URL . while it is empty.`,
    );
  }
  if (root !== cwd) refuseOuterPaths(command);
  // Hooks that are tracked files would be whatever the last checkout or merge brought.
  const folder = await destinationOf(pathFrom(cwd, hooks));
  if (!folder || !isWorkFile(root, folder)) return { env };
  return {
    env: withSetting(env, "core.hooksPath", devNull),
    notes: usesRepository ? await skippedHooks(command, folder) : [],
  };
}

export function realRoot(cwd: string): Promise<string> {
  return realpath(cwd).catch(() => {
    throw invalidInput(`the working directory ${quoted(cwd, 300)} does not exist.`);
  });
}
