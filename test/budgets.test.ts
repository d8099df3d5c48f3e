import * as hubkeep from "hubkeep";
import { describe, expect, it } from "vitest";
import { COMPACT_BUDGETS, presetTokens } from "./bench/definitions.js";
import { JOBS } from "./bench/jobs/index.js";
import { runJob } from "./bench/run-job.js";
import { compactSide, hubkeepSide } from "./bench/sides/hubkeep.js";
import { TASKS } from "./bench/tasks/index.js";

// Lower a budget when a change beats it. Raise one only for something that is worth its cost on every turn.

const JOB_BUDGETS = {
  review: { quota: 5, requests: 9, roundTrips: 5, resultTokens: 17_500 },
  triage: { quota: 5, requests: 7, roundTrips: 5, resultTokens: 2200 },
  "ci, near the end": { quota: 2, requests: 3, roundTrips: 3, resultTokens: 260 },
  "ci, in the middle": { quota: 2, requests: 3, roundTrips: 3, resultTokens: 260 },
  read: { quota: 1, requests: 1, roundTrips: 1, resultTokens: 3450 },
  change: { quota: 6, requests: 6, roundTrips: 6, resultTokens: 280 },
  poll: { quota: 1, requests: 10, roundTrips: 10, resultTokens: 5900 },
};

/** With the compact tools. A task that names a preset must be done with that one alone. */
const TASK_BUDGETS = {
  "Review a pull request": { preset: "review", turns: 2, quota: 5, requests: 9, resultTokens: 17_000 },
  "Review only what is new": { preset: "review", turns: 2, quota: 6, requests: 8, resultTokens: 600 },
  "Explain two functions": { turns: 1, quota: 3, requests: 4, resultTokens: 560 },
  "Rename a function": { preset: "author", turns: 2, quota: 7, requests: 8, resultTokens: 380 },
  "Move a file": { preset: "author", turns: 2, quota: 7, requests: 9, resultTokens: 220 },
  "Label 20 issues, close 2": { preset: "triage", turns: 2, quota: 5, requests: 7, resultTokens: 560 },
  "Say why CI is red": { preset: "ci", turns: 1, quota: 2, requests: 3, resultTokens: 260 },
  "Draft a release": { preset: "release", turns: 2, quota: 4, requests: 4, resultTokens: 700 },
  "Say what needs my attention": { turns: 1, quota: 1, requests: 1, resultTokens: 390 },
  "Answer threads with a fix": { preset: "author", turns: 2, quota: 6, requests: 6, resultTokens: 550 },
};

const DEFINITION_BUDGETS = {
  review: 1330,
  triage: 940,
  ci: 1230,
  author: 1214,
  release: 840,
};

/** For each tool, since these presets take in every new operation. */
const AVERAGE_BUDGETS = { read: 88, all: 99 };

describe("the benchmark's jobs", () => {
  it.for(JOBS)("$name is finished within its budget", async (job) => {
    // A first run loads code, which could hold a request back past the others of its round trip.
    const runs = [await runJob(job, hubkeepSide(hubkeep)), await runJob(job, hubkeepSide(hubkeep))];
    const [{ shortfalls, quota, requests, tokens }] = runs;
    expect(shortfalls).toEqual([]);
    const roundTrips = Math.min(...runs.map((run) => run.roundTrips));
    for (const [measure, spent] of Object.entries({
      quota,
      requests,
      roundTrips,
      resultTokens: tokens.results,
    }))
      expect.soft(spent, measure).toBeLessThanOrEqual(JOB_BUDGETS[job.name][measure]);
  });
});

describe("the benchmark's tasks", () => {
  it.for(TASKS)("$name is finished within its budget", { timeout: 30_000 }, async (task) => {
    const { preset, ...budget } = TASK_BUDGETS[task.name];
    const side = compactSide(hubkeep, { limits: { writeSpacingMs: 0 } });
    const { shortfalls, turns, quota, requests, tokens } = await runJob({ ...task, preset }, side);
    expect(shortfalls).toEqual([]);
    for (const [measure, spent] of Object.entries({ turns, quota, requests, resultTokens: tokens.results }))
      expect.soft(spent, measure).toBeLessThanOrEqual(budget[measure]);
  });

  it("fails a script that uses what it was not shown, and one that leaves its work undone", async () => {
    const rename = TASKS.find(({ name }) => name === "Rename a function");
    const scripted = (script) => ({
      ...rename,
      seed: (...given) => ({ ...rename.seed(...given), hubkeep: script }),
    });
    const guessing = scripted((call) => call("files.read", { paths: ["src/index.ts"] }));
    await expect(runJob(guessing, hubkeepSide(hubkeep))).rejects.toThrow(
      /src\/index.ts, which it has not been shown/,
    );
    const { shortfalls } = await runJob(
      scripted(async () => {}),
      hubkeepSide(hubkeep),
    );
    expect(shortfalls).toContain("does not open the pull request");
  });

  it("fails a script that finds two functions but not their callers", async () => {
    const explain = TASKS.find(({ name }) => name === "Explain two functions");
    const seed = (...given) => {
      const task = explain.seed(...given);
      const narrowed = (call) => (op, input) =>
        call(op, input.pattern ? { pattern: `function (${input.pattern})` } : input);
      return { ...task, hubkeep: (call) => task.hubkeep(narrowed(call)) };
    };
    const { shortfalls } = await runJob({ ...explain, seed }, hubkeepSide(hubkeep));
    expect(shortfalls).toEqual([expect.stringContaining("calls in that file")]);
  });
});

describe("tool definitions", () => {
  it.each(Object.entries(COMPACT_BUDGETS))(
    "of %s take at most %i tokens in the compact style",
    (preset, budget) => {
      expect(presetTokens(hubkeep, preset, "compact")).toBeLessThanOrEqual(budget);
    },
  );

  it("of core leave room for the tasks' target, which is tighter than their own", () => {
    expect(presetTokens(hubkeep, "core", "compact")).toBeLessThanOrEqual(1230);
  });

  it.each(Object.entries(DEFINITION_BUDGETS))("of %s take at most %i tokens", (preset, budget) => {
    expect(presetTokens(hubkeep, preset)).toBeLessThanOrEqual(budget);
  });

  it.each(Object.entries(AVERAGE_BUDGETS))("of %s take at most %i tokens on average", (preset, budget) => {
    const tools = hubkeep.createTools(hubkeep.createGitHub({ token: "unused" }), { preset });
    expect(presetTokens(hubkeep, preset) / tools.length).toBeLessThanOrEqual(budget);
  });
});
