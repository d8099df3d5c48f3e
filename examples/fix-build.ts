// Finds why a branch is red, and if tsc suggests a spelling, opens a pull request with it. It pushes only to agent/*.
// Usage: GH_TOKEN=… tsx examples/fix-build.ts owner/name branch
import { createGitHub } from "hubkeep";

const [fullName = "", base = "main"] = process.argv.slice(2);
const [org = "", repo = ""] = fullName.split("/");

const github = createGitHub({
  defaultRepo: fullName,
  policy: {
    repos: [fullName],
    allow: [
      { action: "git.create", org, repo, branch: "agent/*" },
      { action: "gh.create", org, repo, pr: "*" },
    ],
    writes: "deny",
  },
});

const { verdict, failures } = await github.ci.failures({ ref: base });
const evidence = failures.flatMap(({ log }) => log?.lines.map(({ text }) => text) ?? []).join("\n");
console.log(`${base} is ${verdict}\n${evidence}`);

const [, path, typo, meant] = /(\S+)\(\d+,\d+\): error TS2552: .*?'(\w+)'.*?'(\w+)'/.exec(evidence) ?? [];
if (path && typo && meant) {
  const branch = `agent/spell-${meant}`;
  const message = `Spell ${meant} correctly`;
  await github.commits.create({
    branch,
    from: base,
    message,
    changes: [{ path, edits: [{ old: typo, new: meant }] }],
  });
  const { url } = await github.pulls.create({ title: message, head: branch, base });
  console.log(url);
}
