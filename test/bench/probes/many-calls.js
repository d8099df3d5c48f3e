// The memory held during 100,000 calls, every other one for a new address: node many-calls.js ANSWER.
import { setImmediate } from "node:timers/promises";
import { createGitHub, createTools, memoryStore } from "../../../dist/index.js";

const [CALLS, SAMPLES, AT_ONCE] = [100_000, 10, 20];
const { body, headers } = JSON.parse(process.argv[2]);
const fetch = async () => new Response(body, { headers });
// A small cache is full by the first sample, so that any later growth is a leak.
const store = memoryStore({ maxCacheBytes: 4e6 });
const github = createGitHub({ token: "unused", fetch, store, onEvent() {} });
const [tool] = createTools(github, { include: ["repos.get"] });
const { signal } = new AbortController();

async function call(count) {
  const result = await tool.call({ repo: `acme/app-${count % 2 ? count : 0}` }, count % 4 ? {} : { signal });
  if (!result.success) throw result.error;
}

const held = [];
for (let done = 0; done < CALLS; ) {
  await Promise.all(Array.from({ length: AT_ONCE }, () => call(done++)));
  await setImmediate();
  if (done % (CALLS / SAMPLES) !== 0) continue;
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  held.push(heapUsed + external);
}
console.log(JSON.stringify(held));
