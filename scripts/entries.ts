import { readdirSync } from "node:fs";

const adapters = readdirSync("src/adapters")
  .filter((file) => file.endsWith(".ts"))
  .map((file) => [file.slice(0, -".ts".length), `./src/adapters/${file}`]);

/** The source of each entry of the package. */
export const ENTRIES: Record<string, string> = {
  index: "./src/index.ts",
  define: "./src/define/index.ts",
  toolsets: "./src/tools/toolsets/index.ts",
  redis: "./src/stores/redis.ts",
  node: "./src/node/index.ts",
  testing: "./src/testing/index.ts",
  ...Object.fromEntries(adapters),
};
