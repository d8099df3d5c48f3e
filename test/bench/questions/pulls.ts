import { found, type Job, REPO } from "../jobs/job.js";
import { range } from "../measure.js";
import { API, addCheckedPull, askGraphql, axiRows, CHECKS, numbersIn, ownRows, partsOf } from "./shared.js";

const ROLLUP = "commits(last:1){nodes{commit{statusCheckRollup{state}}}}";
const STATE = ".commits.nodes[0].commit.statusCheckRollup.state";

const numbersOf = (pulls: { number: number }[]) => pulls.map(({ number }) => number).reverse();
const listed = (text: string, name: string) =>
  found(text, new RegExp(`${name}\\[\\d+\\]: (.*)`, "g")).flatMap((list) => list.split(",").map(Number));

export const checkCounts: Job = {
  name: "Checks passed and failed",
  seed(sandbox, corpus) {
    const { number } = addCheckedPull(sandbox.addRepo(REPO), corpus, ["types", "test"]);
    const read = (text: string) => [/(\d+) pass/g, /(\d+) fail/g].map((count) => numbersIn(text, count)[0]);
    return {
      answer: [4, 2],
      command: async (shell) => read(await shell(`hubkeep pulls get ${number} --include checks`)),
      axi: async (shell) => read(await shell(`gh-axi pr checks ${number}`)),
    };
  },
};

export const failedJobs: Job = {
  name: "Failed jobs of five runs",
  seed(sandbox, corpus) {
    const repo = sandbox.addRepo(REPO);
    const failing = range(16).map((index) => (index % 2 === 0 ? [CHECKS[index % 5]] : []));
    for (const names of failing) addCheckedPull(repo, corpus, names);
    return {
      answer: failing.flat().slice(-5).reverse(),
      command: async (shell) =>
        found(
          await shell("hubkeep ci list-runs --status failure --limit 5 --show failures"),
          /(\S+) \(job \d/g,
        ),
      async axi(shell) {
        const runs = axiRows(await shell("gh-axi run list --status failure --limit 5"));
        const views = await Promise.all(
          runs.map((id) => shell(`gh-axi run view ${id} --conclusion failure`)),
        );
        return found(views.join("\n"), /^ {2}\d+,([\w-]+),/gm);
      },
      async axiRaw(shell) {
        const ids = `${API}'/actions/runs?status=failure&per_page=5' --jq '[.workflow_runs[].id]' | grep -oE '[0-9]{2,}'`;
        const jobs = `${API}/actions/runs/{}/jobs --jq '{run: {}, failed: [.jobs[] | select(.conclusion == "failure").name]}'`;
        const output = await shell(`${ids} | xargs -P5 -I{} ${jobs}`);
        const runs = [...output.matchAll(/failed\[1\]: (\S+)\nrun: (\d+)/g)];
        return runs.sort((one, other) => Number(other[2]) - Number(one[2])).map(([, name]) => name);
      },
    };
  },
};

export const greenMerges: Job = {
  name: "Green among ten merged",
  seed(sandbox, corpus) {
    const repo = sandbox.addRepo(REPO);
    const pulls = range(24).map((index) => addCheckedPull(repo, corpus, index % 4 === 0 ? ["test"] : []));
    for (const pull of pulls.slice(0, 20)) pull.merge();
    return {
      answer: numbersOf(pulls.slice(10, 20).filter(({ number }) => number % 4 !== 1)),
      command: async (shell) =>
        ownRows(await shell("hubkeep pulls list --state merged --limit 10 --show checks"), /\| passing \|/),
      // One search saves a call for each row.
      async axi(shell) {
        const [merged, green] = await Promise.all([
          shell("gh-axi pr list --state merged --limit 10"),
          shell("gh-axi search prs status:success --state closed --sort created --limit 10"),
        ]);
        return axiRows(merged).filter((number) => axiRows(green).includes(number));
      },
      async axiRaw(shell) {
        const fields = `pullRequests(last:10,states:MERGED){nodes{number ${ROLLUP}}}`;
        const jq = `{green: [.pullRequests.nodes[] | select(${STATE} == "SUCCESS").number]}`;
        return listed(await askGraphql(shell, fields, jq), "green").reverse();
      },
    };
  },
};

export const latest: Job = {
  name: "Merged lately, latest release",
  seed(sandbox, corpus) {
    const repo = sandbox.addRepo(REPO);
    const pulls = range(12).map(() => addCheckedPull(repo, corpus, []));
    for (const pull of pulls.slice(0, 9)) pull.merge();
    for (const tag of ["v1.3.0", "v1.4.0"]) repo.addRelease({ tag, body: corpus.prose(4) });
    repo.addRelease({ tag: "v2.0.0-rc.1", prerelease: true });
    const tagIn = (text: string) => found(text, /(v\d\.\d\.[\w.-]+)/g)[0];
    return {
      answer: [numbersOf(pulls.slice(4, 9)), "v1.4.0"],
      async command(shell) {
        const [merged, release] = partsOf(
          await shell("hubkeep pulls list --state merged --limit 5 + releases get"),
        );
        return [ownRows(merged), tagIn(release)];
      },
      async axi(shell) {
        const [merged, release] = await Promise.all([
          shell("gh-axi pr list --state merged --limit 5"),
          shell(`${API}/releases/latest --jq '{tag_name}'`),
        ]);
        return [axiRows(merged), tagIn(release)];
      },
      async axiRaw(shell) {
        const fields = "latestRelease{tagName} pullRequests(last:5,states:MERGED){nodes{number title}}";
        const output = await askGraphql(shell, fields, "{latestRelease, merged: .pullRequests.nodes}");
        return [axiRows(output).reverse(), tagIn(output)];
      },
    };
  },
};

export const waitingPulls: Job = {
  name: "Waiting for me, and red",
  seed(sandbox, corpus) {
    const repo = sandbox.addRepo(REPO);
    const pulls = range(12).map((index) =>
      addCheckedPull(repo, corpus, index % 4 === 1 ? ["test"] : [], [
        index % 3 === 0 ? sandbox.login : "ada",
      ]),
    );
    return {
      answer: [pulls.filter((_, index) => index % 3 === 0), pulls.filter((_, index) => index % 4 === 1)].map(
        numbersOf,
      ),
      async command(shell) {
        const list = await shell("hubkeep pulls list --show review --show checks");
        return [ownRows(list, /YOUR review/), ownRows(list, /\| failing/)];
      },
      axi: (shell) =>
        Promise.all(
          ["review-requested:@me", "status:failure"].map(async (query) =>
            axiRows(await shell(`gh-axi search prs ${query} --state open`)),
          ),
        ),
      async axiRaw(shell) {
        const searches = Object.entries({ mine: "review-requested:@me", red: "status:failure" }).map(
          ([name, query]) =>
            `${name}:search(type:ISSUE,first:50,query:"repo:${REPO} is:pr is:open ${query}"){nodes{...on PullRequest{number}}}`,
        );
        const output = await shell(
          `gh-axi api POST graphql --field 'query={${searches.join(" ")}}' --jq '.data | map_values([.nodes[].number])'`,
        );
        return [listed(output, "mine"), listed(output, "red")];
      },
    };
  },
};
