import { execFile } from "node:child_process";
import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { startGh } from "../../support/gh.js";
import { found, REPO, type Shell, type Task } from "../jobs/job.js";
import { tokensOf } from "../measure.js";
import type { Side } from "../run-job.js";
import { FOLDER } from "./peer.js";

export const AXI = "gh-axi";

interface Program {
  name: string;
  file: string;
  /** Finds the words of a command line that have a help page of their own, after the program's name. */
  topic: RegExp;
  connect(
    sandbox: Parameters<Side>[0],
  ): Promise<{ env: Record<string, string>; webUrl: string; close(): Promise<void> }>;
}

const HUBKEEP: Program = {
  name: "hubkeep",
  file: "dist/cli/bin.js",
  topic: /(?:hubkeep| \+) ([\w-]+ [\w-]+)/g,
  async connect(sandbox) {
    const { url, close } = await sandbox.listen();
    return { env: { GITHUB_API_URL: url, GH_TOKEN: sandbox.addToken() }, webUrl: url, close };
  },
};

const GH_AXI: Program = {
  name: AXI,
  file: `${FOLDER}/node_modules/.bin/${AXI}`,
  topic: /gh-axi (\w+)/g,
  async connect(sandbox) {
    const { env, close } = await startGh({ fetch: sandbox.fetch, token: sandbox.addToken() });
    return { env, webUrl: sandbox.webUrl, close };
  },
};

const helpTokens = new Map<string, number>();

/** A model with a shell, in a clone that is also its home. Its definitions are the main help, and that of each command that it uses. */
function commandSide(program: Program, scriptOf: (task: Task) => Task["command"]): Side {
  return async (sandbox, _job, model) => {
    const home = await mkdtemp(join(tmpdir(), "hubkeep-bench-"));
    await symlink(resolve(program.file), join(home, program.name));
    const connection = await program.connect(sandbox);
    const env = { ...connection.env, HOME: home, PATH: `${home}${delimiter}${process.env.PATH}` };
    // A failure is an answer too, as when something does not exist.
    const shell: Shell = (command) =>
      new Promise((done) => {
        execFile("sh", ["-c", command], { env, cwd: home }, (_error, stdout, stderr) =>
          done(stdout + stderr),
        );
      });
    await shell(`git init -q && git remote add origin ${connection.webUrl}/${REPO}.git`);
    return {
      run: async (task) => scriptOf(task)?.((command) => model.call(command, () => shell(command))),
      async definitions() {
        const used = model.turns.flat().flatMap(({ sent }) => found(sent, program.topic));
        let tokens = 0;
        for (const topic of new Set([program.name, ...used.map((words) => `${program.name} ${words}`)])) {
          if (!helpTokens.has(topic)) helpTokens.set(topic, tokensOf(await shell(`${topic} --help`)));
          tokens += helpTokens.get(topic) ?? 0;
        }
        return tokens;
      },
      async close() {
        await connection.close();
        await rm(home, { recursive: true });
      },
    };
  };
}

export const ownCommandSide = commandSide(HUBKEEP, (task) => task.command);
export const axiSide = commandSide(GH_AXI, (task) => task.axi);
export const rawAxiSide = commandSide(GH_AXI, (task) => task.axiRaw);
