import type { GitHubOptions } from "hubkeep";
import { createSandbox, type Sandbox } from "../sandbox/index.js";
import { failedJob } from "../support/job-log.js";
import { createCorpus } from "./corpus.js";
import { failingTest, passingLines } from "./jobs/ci.js";
import { REPO, readAll } from "./jobs/job.js";
import { alternate, median } from "./measure.js";
import { ownTime } from "./own-time.js";
import { probe } from "./probe.js";
import { megabytes, type Section, type Target, table, times, whole } from "./report.js";
import { callTool, connect, type Hubkeep } from "./sides/hubkeep.js";

/** A tool's call, to be followed to its last page. */
interface Reading {
  operation: string;
  input: object;
  /** Must be in the output. */
  needed: string;
  options?: GitHubOptions;
  repeats?: number;
}

interface Input {
  name: string;
  size: number;
  seed(sandbox: Sandbox, size: number): Reading;
}

const LOG_BYTES = 40e6;
const LOG_LINE_BYTES = 80;
/** Ten times the input may take this much longer: ten times, and a margin for noise and garbage collection. */
const MOST_GROWTH = 12;

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

function seedLog(sandbox: Sandbox, bytes: number, branch = "main") {
  const corpus = createCorpus();
  const { lines, needed } = failingTest(corpus);
  const output = passingLines(corpus, bytes / LOG_LINE_BYTES);
  output.splice(output.length >> 1, 0, ...lines);
  const repo = sandbox.repo(REPO) ?? sandbox.addRepo(REPO, { files: { "README.md": "" } });
  repo.commit(branch, { "README.md": branch });
  const [job] = repo.addRun({ branch, jobs: [failedJob("test", output)] }).jobs;
  return { job: job.id, needed: needed[1] };
}

const INPUTS: Input[] = [
  {
    name: "A diff of 3,000 files",
    size: 3000,
    seed(sandbox, size) {
      const files = createCorpus().files(size);
      const version = (end: number) =>
        Object.fromEntries(
          files.map(({ lines }, index) => [
            `src/${index}.ts`,
            `// ${index}\n${lines.slice(0, end).join("\n")}\n`,
          ]),
        );
      const { number } = sandbox.addRepo(REPO, { files: version(20) }).addPull({ changes: version(30) });
      return { operation: "pulls.diff", input: { number }, needed: `src/${size - 1}.ts` };
    },
  },
  {
    name: "The failure in a 40 MB log",
    size: LOG_BYTES,
    seed: (sandbox, size) => ({
      operation: "ci.failures",
      input: { ref: "main" },
      ...seedLog(sandbox, size),
    }),
  },
  {
    name: "Every line of a 2 MB log",
    size: 2e6,
    seed(sandbox, size) {
      const { job, needed } = seedLog(sandbox, size);
      return { operation: "ci.log", input: { job, startLine: 1, endLine: size }, needed };
    },
  },
  {
    name: "Every line of a 1 MB file",
    size: 1e6,
    seed(sandbox, size) {
      const code = createCorpus().files(200);
      const text = `${code
        .map((file) => file.text)
        .join("")
        .slice(0, size - 100)
        .toWellFormed()}\n// The end.\n`;
      sandbox.addRepo(REPO, { files: { "bundle.ts": text } });
      return { operation: "files.read", input: { paths: ["bundle.ts"] }, needed: "// The end." };
    },
  },
  {
    name: "A tree of 100,000 entries",
    size: 100_000,
    seed(sandbox, size) {
      const paths = range(size * 0.95).map(
        (file) => `packages/p${file >> 10}/d${(file >> 5) % 32}/file-${file}.ts`,
      );
      sandbox.addRepo(REPO, { files: Object.fromEntries(paths.map((path) => [path, ""])) });
      return { operation: "files.tree", input: {}, needed: `file-${paths.length - 1}.ts` };
    },
  },
  {
    name: "100 lists under 1,000 rules",
    size: 1000,
    seed(sandbox, size) {
      const repo = sandbox.addRepo(REPO);
      const titles = createCorpus().titles(30);
      for (const title of titles) repo.addIssue({ title });
      const deny = range(size).map((rule) => ({
        action: "gh.read",
        org: "acme",
        repo: "app",
        issue: 100 + rule,
      }));
      return {
        operation: "issues.list",
        input: {},
        needed: titles[0],
        options: { policy: { deny } },
        repeats: 100,
      };
    },
  },
];

async function readWhole(hubkeep: Hubkeep, sandbox: Sandbox, reading: Reading) {
  const { operation, input, needed, options, repeats = 1 } = reading;
  sandbox.clearRequests();
  let isFound = false;
  const { value: pages, ms } = await ownTime(sandbox, async () => {
    const tools = hubkeep.createTools(connect(hubkeep, sandbox, options), { include: [operation] });
    const read = async (cursor?: string) => {
      const output = await callTool(tools, operation, { ...input, cursor });
      isFound ||= output.includes(needed);
      return output;
    };
    for (let count = 1; count < repeats; count++) await readAll(read);
    return readAll(read);
  });
  if (!isFound) throw new Error(`${operation} never showed ${needed}`);
  return { pages, ms };
}

/** A sandbox that counts the bytes which a client takes from it, since a client may stop reading an answer. */
function meteredSandbox(): { sandbox: Sandbox; takeCount(): number } {
  const sandbox = createSandbox({ rateLimits: false, record: false });
  const send = sandbox.fetch;
  let bytes = 0;
  const transform = (chunk: Uint8Array, controller: TransformStreamDefaultController) => {
    bytes += chunk.length;
    controller.enqueue(chunk);
  };
  const fetch: typeof send = async (...request) => {
    const response = await send(...request);
    return new Response(response.body?.pipeThrough(new TransformStream({ transform })), response);
  };
  const takeCount = () => {
    const count = bytes;
    bytes = 0;
    return count;
  };
  return { sandbox: Object.assign(sandbox, { fetch }), takeCount };
}

async function measureGrowth(hubkeep: Hubkeep, { name, size, seed }: Input, runs: number) {
  const prepare = (amount: number) => {
    const { sandbox, takeCount } = meteredSandbox();
    const reading = seed(sandbox, amount);
    return async () => ({ ...(await readWhole(hubkeep, sandbox, reading)), bytes: takeCount() });
  };
  const samples = await alternate(runs, { tenth: prepare(size / 10), full: prepare(size) });
  const [tenth, full] = [samples.tenth, samples.full].map((all) => ({
    ...all[0],
    ms: median(all.map(({ ms }) => ms)),
  }));
  return { name, tenth, full, growth: full.ms / tenth.ms, downloadGrowth: full.bytes / tenth.bytes };
}

async function logMemory(): Promise<Target> {
  const sandbox = createSandbox({ record: false });
  const { needed } = seedLog(sandbox, LOG_BYTES);
  seedLog(sandbox, 1e5, "small");
  const server = await sandbox.listen();
  const { output, extra } = await probe("log-memory.js", server.url, sandbox.token).finally(server.close);
  if (!output.includes(needed)) throw new Error(`ci.failures missed the failure: ${output}`);
  return {
    measure: "Extra memory for a 40 MB log",
    target: "under 30 MB",
    measured: megabytes(extra),
    met: extra < 30e6,
  };
}

export async function growthSection(hubkeep: Hubkeep, runs: number, only = ""): Promise<Section> {
  const results = [];
  for (const input of INPUTS.filter(({ name }) => name.includes(only)))
    results.push(await measureGrowth(hubkeep, input, runs));
  const atMost = (measure: string, ratios: number[]): Target => ({
    measure,
    target: `${MOST_GROWTH}× or less`,
    measured: `${times(Math.max(...ratios))} at most`,
    met: Math.max(...ratios) <= MOST_GROWTH,
  });
  return {
    marker: "growth",
    markdown: table(
      ["Input", "Pages", "ms for a tenth", "ms", "Growth", "Download for a tenth", "Download"],
      results.map(({ name, tenth, full, growth }) => [
        name,
        ...[full.pages, tenth.ms, full.ms].map(whole),
        times(growth),
        ...[tenth.bytes, full.bytes].map(megabytes),
      ]),
    ),
    targets: [
      atMost(
        "Time for ten times the input",
        results.map(({ growth }) => growth),
      ),
      atMost(
        "Download for ten times the pages",
        results.map(({ downloadGrowth }) => downloadGrowth),
      ),
      await logMemory(),
    ],
  };
}
