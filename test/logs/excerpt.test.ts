import fc from "fast-check";
import { encode } from "gpt-tokenizer";
import { describe, expect, it } from "vitest";
import { readBatches, START } from "../../src/logs/batches.js";
import { jobLog, passingTests } from "../support/job-log.js";
import { outputOf, setUp } from "../support/set-up.js";
import { SAMPLES } from "./samples.js";

function excerpt(log: string) {
  const { repo, tool } = setUp();
  repo.addRun({ jobs: [{ name: "test", conclusion: "failure", log }] });
  return outputOf(tool("ci.failures"), { ref: "main" });
}

const failing = (...output) => excerpt(jobLog({ run: "./ci", output: output.flat(), exit: 1 }));

const noise = Array.from({ length: 30 }, (_, index) => [
  ...passingTests(30),
  `2026-03-01 10:00:${10 + index} ERROR request ${index} failed`,
  `Error: mock ${index} refused`,
  `    at handler (src/mock.js:${index}:1)`,
  ...passingTests(15),
]).flat();

describe("the excerpt of a log", () => {
  it.each(Object.entries(SAMPLES))("keeps the cause from %s wherever it is", async (_, { output, facts }) => {
    for (const parts of [
      [output, noise, noise],
      [noise, output, noise],
      [noise, noise, output],
    ]) {
      const shown = await failing(...parts);
      for (const fact of facts) expect(shown).toContain(fact);
      expect(encode(shown).length).toBeLessThan(500);
    }
  });

  it("passes over echoed scripts, earlier steps, retries and the clean-up", async () => {
    const shown = await excerpt(
      jobLog(
        { run: "./setup", output: "error: harmless" },
        {
          run: './ci\necho "error: echoed"',
          output: ["Error: connection reset", "Retrying in 2s", ...passingTests(40), "KeyError: 'sku'"],
          exit: 1,
        },
      ),
    );
    expect(shown).toContain("KeyError");
    expect(shown).not.toMatch(/harmless|echoed|reset|no such section/);
  });

  it("reads inside a group that a program named like a step", async () => {
    expect(await failing("##[group]Run unit tests", "KeyError: 'sku'", "##[endgroup]")).toContain("KeyError");
  });

  it("gives the last lines when none reads as an error", async () => {
    expect(await failing(passingTests(500), "Coverage is 61%, the floor is 80%")).toContain(
      "the floor is 80%",
    );
  });

  it("stays within its budget and counts what it left out", async () => {
    const errors = Array.from(
      { length: 3000 },
      (_, index) => `src/M${index}.ts(1,1): error TS2304: Cannot find name.`,
    );
    const shown = await failing(errors);
    const left = Number(/left out: (\d+)/.exec(shown)?.[1]);
    expect(shown).toContain("src/M0.ts");
    expect(left + (shown.match(/TS2304/g) ?? []).length).toBe(3000);
    expect(encode(shown).length).toBeLessThan(1500);
  });

  it("finds an error after a progress bar and at the end of a huge line", async () => {
    const shown = await failing(
      `${"10%\r".repeat(40_000)}error: disk gone`,
      `${"x ".repeat(100_000)}TypeError: late`,
    );
    expect(shown).toMatch(/^\d+ error: disk gone$.*TypeError: late/ms);
    expect(shown.length).toBeLessThan(2000);
  });
});

describe("readBatches", () => {
  async function read(bytes: Uint8Array, size: number, from = START) {
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    const batches = [];
    for await (const batch of readBatches({ offset: 0, chunks: chunks() }, from)) batches.push(batch);
    return batches;
  }

  it("loses nothing however the bytes are cut, and resumes at any batch", () => {
    const line = fc
      .tuple(fc.constantFrom("a", "é", "€", "𝄞"), fc.constantFrom(0, 1, 9000, 16_384, 65_535, 65_536))
      .map(([character, count]) => character.repeat(count));
    const property = fc.asyncProperty(
      fc.array(line, { maxLength: 6 }),
      fc.integer({ min: 97, max: 99_999 }),
      async (lines, size) => {
        const bytes = new TextEncoder().encode(lines.map((text) => `${text}\n`).join(""));
        const batches = await read(bytes, size);
        const joined: string[] = [];
        for (const batch of batches)
          for (const [index, text] of batch.lines.entries())
            joined[batch.line + index - 1] = (joined[batch.line + index - 1] ?? "") + text;
        expect(joined).toEqual(lines);
        const last = batches.at(-1);
        if (last) expect(await read(bytes, 4096, { offset: last.offset, line: last.line })).toEqual([last]);
      },
    );
    return fc.assert(property, { seed: 7, numRuns: 60 });
  });
});
