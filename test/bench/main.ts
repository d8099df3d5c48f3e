import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { createSandbox } from "hubkeep/testing";
import { chart } from "./chart.js";
import { grepSection, outlinesSection } from "./code.js";
import { compare, type JobResult, jobsSection } from "./compare.js";
import { definitionsSection } from "./definitions.js";
import { growthSection } from "./growth.js";
import { historySection } from "./history.js";
import { JOBS } from "./jobs/index.js";
import type { Job } from "./jobs/job.js";
import { loadSection } from "./load.js";
import { timed } from "./measure.js";
import { overheadSection } from "./overhead.js";
import { QUESTIONS } from "./questions/index.js";
import { type Section, targetTable, whole, writeSection } from "./report.js";
import type { Side } from "./run-job.js";
import { AXI, axiSide, ownCommandSide, rawAxiSide } from "./sides/commands.js";
import { ghSide, ghVersion } from "./sides/gh.js";
import { compactSide, type Hubkeep, hubkeepSide } from "./sides/hubkeep.js";
import { install, loadPeer, PEER } from "./sides/peer.js";
import { startupSection } from "./startup.js";
import { TASKS } from "./tasks/index.js";
import { type Outcomes, questionsSection, runAll, tasksSection } from "./totals.js";
import { wideSection } from "./wide.js";

const USUAL_PARTS = ["tasks", "questions", "jobs", "definitions", "startup", "growth", "grep"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    write: { type: "boolean", default: false },
    transcript: { type: "boolean", default: false },
    runs: { type: "string", default: "2" },
    seed: { type: "string", default: "1" },
    sources: { type: "string", multiple: true, default: ["node_modules"] },
    only: { type: "string", default: "" },
  },
});
const [runs, seed] = [Number(values.runs), Number(values.seed)];
if (![runs, seed].every((number) => Number.isInteger(number) && number > 0))
  throw new Error("--runs and --seed take a whole number from 1.");
if (values.write && values.only) throw new Error("--write needs every row, so it cannot go with --only.");

await import("../../scripts/build-code.js");
const built = (entry: string) => import(new URL(`../../dist/${entry}.js`, import.meta.url).href);
const hubkeep: Hubkeep = await built("index");
const peer = await loadPeer();
const gh = ghVersion();
const axi = `${AXI} ${install(AXI)}`;
const names = {
  hubkeep: "hubkeep",
  compact: "hubkeep, compact",
  unasked: 'hubkeep, compact, `writes: "allow"`',
  full: "hubkeep, full",
  peer: `${PEER} ${peer.version}`,
  gh: `gh ${gh}`,
  axi,
  axiRaw: `${axi}, with raw queries`,
};
const UNASKED = { policy: { writes: "allow" } } as const;
const chosenOf = (jobs: Job[]) => jobs.filter(({ name }) => name.includes(values.only));
// The sandbox builds GitHub's schema at its first query, which no side should pay for.
await createSandbox().graphql("{viewer{login}}");

/** These take long, and most of their time is waiting, so they get half of the runs. */
async function runLong(jobs: Job[], sides: Record<string, Side>): Promise<Outcomes> {
  const outcomes = await runAll(jobs, sides, Math.ceil(runs / 2), seed);
  if (values.transcript) {
    for (const [name, own] of Object.entries(outcomes))
      for (const { transcript } of own) console.log(`### ${name}\n\n${transcript}\n`);
  }
  return outcomes;
}

async function tasks(): Promise<Section> {
  const outcomes = await runLong(chosenOf(TASKS), {
    [names.compact]: compactSide(hubkeep),
    [names.unasked]: compactSide(hubkeep, UNASKED),
    [names.full]: hubkeepSide(hubkeep),
    [names.peer]: peer.side,
  });
  if (values.write)
    writeFileSync("docs/performance.svg", chart(TASKS, outcomes, [names.compact, names.peer]));
  return tasksSection(chosenOf(TASKS), outcomes, names);
}

async function questions(): Promise<Section> {
  if (!gh) return { markdown: `Skipped, since ${AXI} needs gh on PATH.`, targets: [] };
  const outcomes = await runLong(chosenOf(QUESTIONS), {
    [names.hubkeep]: ownCommandSide,
    [names.axi]: axiSide,
    [names.axiRaw]: rawAxiSide,
  });
  // Where a raw query saves nothing there is no such script, and gh-axi's own commands stand.
  outcomes[names.axiRaw] = outcomes[names.axiRaw].map((raw, row) =>
    raw.calls > 0 ? raw : outcomes[names.axi][row],
  );
  return questionsSection(chosenOf(QUESTIONS), outcomes, names);
}

async function jobs(): Promise<Section> {
  const sides = {
    hubkeep: hubkeepSide(hubkeep),
    compact: compactSide(hubkeep),
    peer: peer.side,
    unasked: hubkeepSide(hubkeep, UNASKED),
    ...(gh && { gh: ghSide }),
  };
  const results: JobResult[] = [];
  for (const job of chosenOf(JOBS)) results.push(await compare(job, sides, runs, seed));
  if (values.transcript) for (const result of results) console.log(`${result.hubkeep.transcript}\n`);
  return jobsSection(results, names);
}

const parts: Record<string, () => Promise<Section>> = {
  tasks,
  questions,
  jobs,
  definitions: () => definitionsSection(hubkeep, peer, names.peer),
  startup: () => startupSection(runs * 6, names.peer),
  overhead: () => overheadSection(runs * 6),
  growth: () => growthSection(hubkeep, runs, values.only),
  wide: async () => wideSection(hubkeep, (await built("node")).ghCli, runs, values.only),
  history: historySection,
  grep: () => grepSection(runs),
  outlines: () => outlinesSection(values.sources, seed),
  load: () => loadSection(hubkeep),
};
const chosen = positionals.length > 0 ? positionals : USUAL_PARTS;
const unknown = chosen.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`There is no part ${unknown}. The parts are ${Object.keys(parts).join(", ")}.`);

const peers = `${names.peer}, ${axi} and ${gh ? names.gh : "no gh, since none is on PATH"}`;
const machine = `Measured on Node ${process.versions.node}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}, beside ${peers}.`;
console.log(machine);

const sections: Section[] = [];
for (const name of chosen) {
  const { value: section, ms } = await timed(parts[name]);
  sections.push(section);
  console.log(`\n## ${name} (${whole(ms / 1000)} s)\n\n${section.markdown}`);
  if (values.write && section.headline) writeSection(section.headline.marker, section.headline.markdown);
}

const targets = sections.flatMap((section) => section.targets);
if (targets.length > 0) console.log(`\n## targets\n\n${targetTable(targets)}`);
if (values.write && sections.some(({ headline }) => headline)) writeSection("machine", machine);
if (sections.some(({ failed }) => failed)) process.exitCode = 1;
