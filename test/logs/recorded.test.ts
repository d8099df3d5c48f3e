import { existsSync, readFileSync } from "node:fs";
import { encode } from "gpt-tokenizer";
import { describe, expect, it } from "vitest";
import { outputOf, setUp } from "../support/set-up.js";

const FOLDER = "../shared/data/recordings/logs";

describe.skipIf(!existsSync(FOLDER))("logs of real jobs", () => {
  it.each([
    ["lint-excerpt.log", ["bench_symmetric_memory_all_gather.py", "TC003", "S101", "PYFMT", "Lint failed!"]],
    ["node-build.log", ["pnpm bundle", "@redocly", "Named export 'ServerStyleSheet' not found"]],
    [
      "python-tests-large.log",
      ["t5-small", "couldn't connect to 'https://huggingface.co'", "Read timed out"],
    ],
    ["typescript-errors.log", ["settingsScreensaver.vue(63,53)", "'role' is missing", "Property 'pin'"]],
  ])("names the cause in %s in under 1,500 tokens", async (file, facts) => {
    const { repo, tool } = setUp();
    repo.addRun({ jobs: [{ name: "build", conclusion: "failure", log: readFileSync(`${FOLDER}/${file}`) }] });
    const output = await outputOf(tool("ci.failures"), { ref: "main" });
    for (const fact of facts) expect(output).toContain(fact);
    expect(output).not.toMatch(/\d\d:\d\d\.\d{7}Z|U\+001B|Post job/);
    expect(encode(output).length).toBeLessThan(1500);
  });
});
