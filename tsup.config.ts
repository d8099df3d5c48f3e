import { readdirSync } from "node:fs";
import { defineConfig } from "tsup";

const adapters = readdirSync("src/adapters")
  .filter((file) => file.endsWith(".ts"))
  .map((file) => [file.slice(0, -".ts".length), `src/adapters/${file}`]);

export default defineConfig({
  entry: {
    index: "src/index.ts",
    toolsets: "src/toolsets/index.ts",
    node: "src/node/index.ts",
    ...Object.fromEntries(adapters),
  },
  format: "esm",
  target: "node20",
  // Entries share one copy of GitHubError and of the client's internals.
  splitting: true,
  // An undeclared import must fail when it is loaded, rather than bring a private copy of a framework along.
  skipNodeModulesBundle: true,
  // Deno resolves a built-in only by its prefix.
  removeNodeProtocol: false,
  dts: true,
  clean: true,
});
