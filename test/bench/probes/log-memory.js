// The extra memory that finding a failure takes: node log-memory.js URL TOKEN.
// A first, small log loads the code, so that the figure is the scan's alone.
import { createGitHub, createTools } from "../../../dist/index.js";

const [baseUrl, token] = process.argv.slice(2);
let [isWatching, peak, chunks] = [false, 0, 0];

function held() {
  // The second pass frees the buffers that the first found dead.
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function watchedFetch(url, init) {
  const response = await fetch(url, init);
  if (!isWatching || !response.body) return response;
  const transform = (chunk, controller) => {
    if (chunks++ % 20 === 0) peak = Math.max(peak, held());
    controller.enqueue(chunk);
  };
  return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
}

const github = createGitHub({ baseUrl, token, fetch: watchedFetch, defaultRepo: "acme/app" });
const [tool] = createTools(github, { include: ["ci.failures"] });
await tool.call({ ref: "small" });
const before = held();
const resident = process.memoryUsage.rss();
let residentGrowth = 0;
const sampler = setInterval(() => {
  residentGrowth = Math.max(residentGrowth, process.memoryUsage.rss() - resident);
}, 1);
await tool.call({ ref: "main" });
clearInterval(sampler);
isWatching = true;
const { output } = await tool.call({ ref: "main" });
console.log(JSON.stringify({ output, residentGrowth, extra: Math.max(peak, held()) - before }));
