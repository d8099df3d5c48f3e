import { baseName, folderOf } from "../../core/names.js";
import { literal } from "../../render/markdown.js";
import { shortSha } from "../common/format.js";
import type { TreeEntry } from "./types.js";

/** The entries of each folder, in the order in which they come. */
export function byFolder<Entry extends { path: string }>(entries: readonly Entry[]): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  let folder: string | undefined;
  let group: Entry[] = [];
  for (const entry of entries) {
    const { path } = entry;
    // Neighbours mostly share a folder, and a large tree should not pay for a string and a look-up for each.
    if (folder?.length !== path.lastIndexOf("/") + 1 || !path.startsWith(folder)) {
      folder = folderOf(path);
      group = groups.get(folder) ?? [];
      groups.set(folder, group);
    }
    group.push(entry);
  }
  return groups;
}

/** Names stand side by side, so one that could pass for several, or for our own words, is quoted. */
export function asOneWord(name: string): string {
  return /[\s"]/.test(name) ? literal(JSON.stringify(name)) : literal(name);
}

export function entryName({ path, type, sha }: TreeEntry): string {
  const name = asOneWord(baseName(path));
  if (type === "directory") return `${name}/`;
  if (type === "file") return name;
  return `${name} (${type === "symlink" ? "a symlink" : `submodule at ${shortSha(sha)}`})`;
}

export function folderLabel(folder: string): string {
  return `${asOneWord(`/${folder}`)}:`;
}

/** One line for each directory: `/src/: a.ts b.ts`. */
export function treeLines(entries: readonly TreeEntry[]): string {
  return [...byFolder(entries)]
    .map(([folder, inside]) => `${folderLabel(folder)} ${inside.map(entryName).join(" ")}`)
    .join("\n");
}
