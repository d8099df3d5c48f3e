import { execFile } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export { manifest };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Every entry, as users import it. */
export const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => path !== "./package.json")
  .map((path) => `hubkeep${path.slice(1)}`);

/** A file among the packages that only these checks need. */
export const tool = (path: string): string => join(ROOT, "test/packed/node_modules", path);

const { GH_TOKEN, GITHUB_TOKEN, GITHUB_API_URL, NODE_PATH, ...inherited } = process.env;
const env = { ...inherited, DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" };

/** Gives what a program printed, and fails with all of it if the program does. */
export function run(cwd: string, program: string, ...words: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, words, { cwd, env, timeout: 800_000 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

/** Makes a new project in `scratch`, and installs packages in it with no flags. */
export async function install(scratch: string, ...packages: string[]): Promise<string> {
  const folder = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(folder, "npm", "install", ...packages);
  return folder;
}
