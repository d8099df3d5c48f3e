import type { Sandbox } from "hubkeep/testing";
import type { Corpus } from "../corpus.js";
import { LABELS } from "../jobs/issues.js";
import { found, REPO, type Shell, shellWord } from "../jobs/job.js";

export type Repo = ReturnType<Sandbox["addRepo"]>;

export const API = `gh-axi api repos/${REPO}`;

export const numbersIn = (text: string, pattern: RegExp): number[] => found(text, pattern).map(Number);

/** The numbers that start the rows of one of gh-axi's lists. */
export const axiRows = (text: string): number[] => numbersIn(text, /^ {2}(\d+),/gm);

/** The numbers that start those rows of one of hubkeep's tables that match. */
export function ownRows(text: string, pattern = /./): number[] {
  return text.split("\n").flatMap((row) => (pattern.test(row) ? numbersIn(row, /^\| #?(\d+) /g) : []));
}

/** The output of each of hubkeep's joined reads. */
export const partsOf = (text: string): string[] => text.split(/^\[\d+\] .*$/m).slice(1);

/** Asks about the repository in GraphQL, and gives what jq makes of it. */
export function askGraphql(shell: Shell, fields: string, jq: string): Promise<string> {
  const [owner, name] = REPO.split("/");
  const query = `query={repository(owner:"${owner}",name:"${name}"){${fields}}}`;
  return shell(
    `gh-axi api POST graphql --field ${shellWord(query)} --jq ${shellWord(`.data.repository|${jq}`)}`,
  );
}

/** 140 issues, of which every tenth is closed. */
export function seedIssues(sandbox: Sandbox, corpus: Corpus): Repo {
  const repo = sandbox.addRepo(REPO, { files: { "README.md": corpus.prose(2) }, collaborators: ["ada"] });
  for (const name of LABELS) repo.addLabel(name, { description: corpus.titles(1)[0] });
  corpus.titles(140).forEach((title, index) => {
    repo.addIssue({
      title,
      body: corpus.prose(2),
      author: `reporter-${index % 11}`,
      labels: [LABELS[index % 5]],
      assignees: index % 3 === 0 ? ["ada"] : [],
      state: index % 10 === 9 ? "closed" : "open",
      comments: [1, 2, 3].map((turn) => ({ author: `user-${(index + turn) % 7}`, body: corpus.prose(1) })),
    });
  });
  return repo;
}

export const CHECKS = ["lint", "types", "test", "build", "docs", "size-limit"];

export function addCheckedPull(repo: Repo, corpus: Corpus, failing: string[], reviewers: string[] = []) {
  const pull = repo.addPull({ title: corpus.titles(1)[0], body: corpus.prose(2), reviewers });
  const jobs = CHECKS.map((name) => ({ name, conclusion: failing.includes(name) ? "failure" : "success" }));
  repo.addRun({ branch: pull.head, event: "pull_request", jobs });
  return pull;
}
