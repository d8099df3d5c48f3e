import { defineConfig } from "vitest/config";

// No alias leads to src/ here: these checks see only what a user installs.
export default defineConfig({
  test: {
    include: ["test/packed/*.packed.ts"],
    globalSetup: "test/packed/pack.ts",
    setupFiles: ["test/sandbox/setup.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxConcurrency: 2,
    reporters: "verbose",
  },
});
