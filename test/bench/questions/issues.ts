import { found, type Job, REPO } from "../jobs/job.js";
import { askGraphql, axiRows, numbersIn, ownRows, partsOf, type Repo, seedIssues } from "./shared.js";

const NEWEST_BUG = 'issues(last:1,states:OPEN,labels:"bug")';

function newestBug(repo: Repo) {
  return repo.issues.filter(({ state, labels }) => state === "open" && labels.includes("bug")).at(-1);
}

export const counts: Job = {
  name: "Open issues and labels",
  seed(sandbox, corpus) {
    const repo = seedIssues(sandbox, corpus);
    return {
      answer: [repo.issues.filter(({ state }) => state === "open").length, repo.labels.size],
      command: async (shell) =>
        numbersIn(await shell("hubkeep issues list --limit 1 + issues list-labels --limit 1"), /1 of (\d+)/g),
      async axi(shell) {
        const lists = await Promise.all([shell("gh-axi issue list --limit 1"), shell("gh-axi label list")]);
        return numbersIn(lists.join(), /count: (?:1 of )?(\d+)/g);
      },
      async axiRaw(shell) {
        const fields = "issues(states:OPEN){totalCount} labels{totalCount}";
        return numbersIn(await askGraphql(shell, fields, "map_values(.totalCount)"), /: (\d+)/g);
      },
    };
  },
};

export const lastCommenter: Job = {
  name: "Last comment on the newest bug",
  seed: (sandbox, corpus) => ({
    answer: newestBug(seedIssues(sandbox, corpus))?.comments.at(-1)?.author,
    command: async (shell) =>
      found(
        await shell("hubkeep issues list --label bug --limit 1 --show comments"),
        /last by @([\w-]+)/g,
      )[0],
    async axi(shell) {
      const [number] = axiRows(await shell("gh-axi issue list --label bug --limit 1"));
      return found(await shell(`gh-axi issue view ${number} --comments`), /^ {2}(user-\d)/gm).at(-1);
    },
    async axiRaw(shell) {
      const fields = `${NEWEST_BUG}{nodes{number comments(last:1){nodes{author{login}}}}}`;
      return found(await askGraphql(shell, fields, ".issues.nodes[0]"), /login: (\S+)/g)[0];
    },
  }),
};

export const mentions: Job = {
  name: "Mentions, and their assignees",
  seed(sandbox, corpus) {
    const hits = seedIssues(sandbox, corpus).issues.filter((_, index) => index % 4 === 0);
    const word = "deadlock";
    for (const hit of hits) hit.body += ` It ends in a ${word}.`;
    const assigned = hits.slice(-5).filter(({ assignees }) => assignees.length > 0);
    return {
      answer: [hits.length, assigned.map(({ number }) => number).reverse()],
      async command(shell) {
        const list = await shell(`hubkeep search issues ${word} --sort created --limit 5 --show assignees`);
        return [numbersIn(list, /5 of (\d+)/g)[0], ownRows(list, /\| ada \|/)];
      },
      // Its own search shows neither a total nor assignees.
      async axi(shell) {
        const path = `search/issues?q=${word}+repo:${REPO}+is:issue&sort=created&per_page=5`;
        const jq = "{total_count, assigned: [.items[] | select(.assignee) | .number]}";
        const [total, ...numbers] = numbersIn(
          await shell(`gh-axi api '${path}' --jq '${jq}' | sort -r`),
          /[ ,](\d+)/g,
        );
        return [total, numbers];
      },
    };
  },
};

export const fixInProgress: Job = {
  name: "A fix for the newest bug",
  seed(sandbox, corpus) {
    const repo = seedIssues(sandbox, corpus);
    const bug = newestBug(repo)?.number;
    const pulls = corpus.titles(12).map((title, index) => {
      const link = index === 4 ? `Fixes #${bug}\n\n` : "";
      return repo.addPull({ title, body: link + corpus.prose(2) });
    });
    return {
      answer: [pulls[4].number],
      command: async (shell) =>
        numbersIn(await shell("hubkeep issues list --label bug --limit 1 --show pulls"), /\| #(\d+) open/g),
      async axi(shell) {
        const [number] = axiRows(await shell("gh-axi issue list --label bug --limit 1"));
        return axiRows(await shell(`gh-axi search prs ${number} --state open`));
      },
      async axiRaw(shell) {
        const fields = `${NEWEST_BUG}{nodes{number closedByPullRequestsReferences(first:5){nodes{number state}}}}`;
        return axiRows((await askGraphql(shell, fields, ".issues.nodes[0]")).replaceAll("    ", "  "));
      },
    };
  },
};

export const missing: Job = {
  name: "What does not exist",
  seed(sandbox, corpus) {
    seedIssues(sandbox, corpus);
    const saysSo = (outputs: string[]) =>
      outputs.map((output) => /not.found|not exist|has no issue/i.test(output));
    return {
      answer: [true, true],
      command: async (shell) => saysSo(partsOf(await shell("hubkeep issues get 9999 + repos get acme/gone"))),
      axi: async (shell) =>
        saysSo(await Promise.all([shell("gh-axi issue view 9999"), shell("gh-axi repo view acme/gone")])),
    };
  },
};
