import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of a program on PATH, if it is there. */
export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
