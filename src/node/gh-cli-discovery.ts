import { access, constants, stat } from "node:fs/promises";
import { posix, win32 } from "node:path";

interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  isProgram(path: string): Promise<boolean>;
}

/** A program started from a desktop often has a short PATH that leaves these out. */
const UNIX_FOLDERS = ["/opt/homebrew/bin", "/usr/local/bin", "/usr/bin"];
const WINDOWS_FOLDERS = ["C:\\Program Files\\GitHub CLI"];

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** The path of `gh`: on PATH, or else where its installers put it. */
export async function findGh(
  machine: Machine = { platform: process.platform, env: process.env, isProgram },
): Promise<string | undefined> {
  const onWindows = machine.platform === "win32";
  const paths = onWindows ? win32 : posix;
  const onPath = (machine.env.PATH ?? machine.env.Path ?? "")
    .split(paths.delimiter)
    .map((folder) => (onWindows ? folder.replaceAll('"', "") : folder))
    // A relative entry would run a `gh` from whatever repository is checked out.
    .filter((folder) => paths.isAbsolute(folder));
  for (const folder of [...onPath, ...(onWindows ? WINDOWS_FOLDERS : UNIX_FOLDERS)]) {
    const path = paths.join(folder, onWindows ? "gh.exe" : "gh");
    if (await machine.isProgram(path)) return path;
  }
  return undefined;
}
