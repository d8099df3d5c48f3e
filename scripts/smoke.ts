import { createGitHub, GitHubError } from "hubkeep";
import { readOnlyFetch } from "./smoke/read-only-fetch.js";
import { runReads } from "./smoke/reads.js";
import { Report } from "./smoke/report.js";
import { planWrites } from "./smoke/writes.js";

const USAGE = `Usage: npm run smoke -- owner/name

Runs every read, and a dry run of every write, against that repository. It never sends a write.
The token comes from GH_TOKEN or GITHUB_TOKEN, and another host than github.com from GITHUB_API_URL.`;

async function main([repo, ...rest]: string[]): Promise<number> {
  if (!repo || repo.startsWith("-") || rest.length > 0) {
    console.error(USAGE);
    return 2;
  }
  const github = createGitHub({ defaultRepo: repo, fetch: readOnlyFetch });
  const report = new Report(console.log);
  // Without the repository, every further line would repeat the same cause.
  const repository = await report.check("repos.get", {}, () => github.repos.get({}));
  if (!repository) return 1;
  await planWrites(github.plan, report, await runReads(github, report, repository));
  console.log(`\n${report.summary()}`);
  return report.hasFailures ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof GitHubError)) throw error;
  console.error(error.message);
  return 2;
});
