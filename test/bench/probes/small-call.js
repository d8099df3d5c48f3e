// Times a small read against a canned answer, in microseconds: node small-call.js ANSWER ROUNDS.
import { Octokit } from "@octokit/core";
import { createGitHub, createTools } from "../../../dist/index.js";

const CALLS = 1000;
const [answer, rounds] = process.argv.slice(2);
const { body, headers } = JSON.parse(answer);
// It never says 304, so both sides get the same bytes and hubkeep pays for its cache each time.
const fetch = async () => new Response(body, { headers });

const octokit = new Octokit({ auth: "unused", request: { fetch } });
const github = createGitHub({ token: "unused", fetch, defaultRepo: "acme/app" });
const [tool] = createTools(github, { include: ["repos.get"] });
const sides = {
  octokit: async () =>
    (await octokit.request("GET /repos/{owner}/{repo}", { owner: "acme", repo: "app" })).data,
  client: () => github.repos.get(),
  tool: async () => (await tool.call({})).data,
};

const samples = { octokit: [], client: [], tool: [] };
for (let round = 0; round < Number(rounds); round++) {
  for (const [name, call] of Object.entries(sides)) {
    const start = performance.now();
    for (let count = 0; count < CALLS; count++) if (!(await call())) throw new Error(`The ${name} failed.`);
    samples[name].push(((performance.now() - start) * 1000) / CALLS);
  }
}
console.log(JSON.stringify(samples));
