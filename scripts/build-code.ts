// Bundles the library and the command into dist/.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type BuildOptions, build } from "rolldown";
import { ENTRIES } from "./entries.js";

/**
 * Node spends more on finding thirty small files than on reading them, so the code goes into a few, by when it is
 * needed. Each takes the files that match and all that they import, unless an earlier one has it.
 */
const STAGES = [
  { name: "start", test: /src[\\/]index\.ts$/ },
  { name: "kit", test: /src[\\/](?:define[\\/]index|pauses[\\/].*)\.ts$/ },
  { name: "calls", test: /src[\\/](?:client[\\/]methods|tools[\\/]runners)\.ts$/ },
];

const COMMAND_STAGES = [
  { name: "help", test: /src[\\/]cli[\\/]main\.ts$/ },
  { name: "operation", test: /src[\\/]cli[\\/]operation\.ts$/ },
];

/** @param builtIn The packages to copy in, with their licences. Any other stays an import. */
async function bundle(dir: string, builtIn: RegExp, { output, ...options }: BuildOptions): Promise<void> {
  const { output: files } = await build({
    ...options,
    external: (id) => !(id.startsWith(".") || isAbsolute(id) || builtIn.test(id)),
    transform: { target: "node20", ...options.transform },
    output: { dir, comments: { jsdoc: false }, ...output },
  });
  const folders = files
    .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
    .flatMap((id) => id.match(/^.*node_modules[\\/]@[^\\/]+[\\/][^\\/]+/) ?? []);
  const licences = [...new Set(folders)].sort().map((folder) => {
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return `${name}\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`;
  });
  writeFileSync(join(dir, "LICENSES.txt"), licences.join("\n"));
}

rmSync("dist", { recursive: true, force: true });

// Lezer reads a variable as it loads, which Deno refuses without a permission. Built in, it also takes half the room.
await bundle("dist", /^@lezer\//, {
  input: ENTRIES,
  platform: "neutral",
  transform: { define: { "process.env.LOG": '""' } },
  preserveEntrySignatures: "strict",
  output: { codeSplitting: { groups: STAGES } },
});

// The command is built apart and against the public entries, so that it adds nothing to what a program imports.
// `hubkeep mcp` must work after a plain install, and the part of the SDK that it uses is a small share of that package.
await bundle("dist/cli", /^@(?:modelcontextprotocol|opentelemetry)\//, {
  input: { bin: "./src/cli/bin.ts" },
  platform: "node",
  output: { codeSplitting: { groups: COMMAND_STAGES } },
});
chmodSync("dist/cli/bin.js", 0o755);
