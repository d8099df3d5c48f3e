import { expect, test } from "vitest";
import { gitIn, setUpGh, setUpGit, write } from "./support.js";

test("dropping commits that nothing else has is asked about, and moving among kept ones is not", async () => {
  const { git, commit, tool } = await setUpGit();
  git("switch", "-qc", "side");
  commit({ "side.txt": "x" }, "Only on side");
  git("switch", "-q", "main");
  commit({ "local.txt": "x" }, "Only on main");
  git("branch", "pushed", "origin/main");
  const decisionOn = async (line) => [line, (await tool.plan({ command: `git ${line}` })).decision];

  const losing = [
    "reset --hard origin/main",
    "reset --keep HEAD~1",
    "branch -D side",
    "fetch origin +main:side",
    "fetch origin +main:heads/side",
    "fetch origin '+refs/heads/m*:refs/heads/s*'",
    "fetch --prune origin 'refs/heads/*de:refs/heads/*de'",
    "branch -f side main",
    "branch -M pushed side",
    "checkout -B side",
    "switch -C main origin/main",
  ];
  for (const line of losing) expect(await decisionOn(line)).toEqual([line, "ask"]);
  const keeping = [
    "reset --hard",
    "reset --soft HEAD~1",
    "reset HEAD~1",
    "branch -D pushed",
    "fetch origin main:side",
    "fetch origin 'refs/heads/s*:refs/heads/s*'",
    "fetch --prune origin '+refs/heads/p*:refs/heads/p*'",
    "fetch --prune origin '+refs/heads/*:refs/remotes/origin/*'",
    "fetch --force origin main:pushed",
    "branch -M side other",
    "checkout -B fresh",
    "checkout -B main",
    "branch -d side",
  ];
  for (const line of keeping) expect(await decisionOn(line)).toEqual([line, "allow"]);
  expect((await tool.plan({ command: "git branch -D side" })).preview).toContain("Agent: Only on side");
  git("config", "fetch.prune", "true");
  expect((await decisionOn("fetch origin 'refs/heads/s*:refs/heads/s*'"))[1]).toBe("ask");
  git("tag", "kept", "side");
  expect((await decisionOn("branch -D side"))[1]).toBe("allow");
});

test("commits that `rebase --onto` skips, or that a detached HEAD leaves behind, are asked about", async () => {
  const { git, commit, tool, repo, server } = await setUpGit();
  const asked = async (lines) => {
    const plans = await Promise.all(lines.map((line) => tool.plan({ command: `git ${line}` })));
    return lines.filter((_, index) => plans[index].decision === "ask");
  };
  git("update-ref", "refs/remotes/origin/theirs", "main");
  git("switch", "-qc", "side");
  commit({ "a.txt": "a" }, "First");
  commit({ "b.txt": "b" }, "Second");
  const skipping = [
    "rebase --onto main HEAD~1",
    "rebase --onto main... side~1 side",
    "rebase --onto HEAD~1 HEAD",
  ];
  expect(await asked([...skipping, "rebase main", "rebase --onto origin/main main"])).toEqual(skipping);
  const { preview } = await tool.plan({ command: `git ${skipping[0]}` });
  expect([preview.includes("First"), preview.includes("Second")]).toEqual([true, false]);
  git("branch", "lower", "HEAD~1");
  expect(await asked(["rebase --onto main lower"])).toEqual([]);

  git("switch", "-q", "--detach");
  expect(await asked(["switch main"])).toEqual([]);
  commit({ "c.txt": "c" }, "Detached");
  const leaving = [
    ...["switch main", "switch -", "switch theirs", "switch -c new main", "switch --orphan new"],
    ...["checkout main", "checkout main --", "checkout theirs", "checkout HEAD~1", "rebase main side"],
  ];
  const staying = [
    "switch -c new",
    "checkout -b new",
    "checkout a.txt",
    "checkout main -- README.md",
    "rebase main",
  ];
  expect(await asked([...leaving, ...staying])).toEqual(leaving);
  repo.addPull();
  expect((await tool.plan({ command: `gh pr checkout 1 -R ${server.url}/acme/app` })).decision).toBe("ask");
});

test.each(["merge side", "rebase side", "cherry-pick side"])(
  "giving up `%s` is asked about once a conflict was worked on",
  async (line) => {
    const { git, commit, tool, cwd } = await setUpGit();
    git("switch", "-qc", "side");
    commit({ "README.md": "theirs\n", "clean.txt": "x" });
    git("switch", "-q", "main");
    commit({ "README.md": "ours\n" });
    expect(() => git(...line.split(" "))).toThrow();
    const plan = () => tool.plan({ command: `git ${line.split(" ")[0]} --abort` });

    expect((await plan()).decision).toBe("allow");
    write(cwd, { "README.md": "both, by hand\n" });
    expect(await plan()).toMatchObject({
      decision: "ask",
      preview: expect.stringContaining("+both, by hand"),
    });
    git("add", "README.md");
    expect((await plan()).decision).toBe("ask");
  },
);

test("deleting a branch is asked about if someone else's commit goes with it", async () => {
  const { git, commit, tool, bare } = await setUpGit({ policy: { writes: "allow" } });
  const decisionOn = async (branch) =>
    (await tool.plan({ command: `git push origin --delete ${branch}` })).decision;
  git("push", "-q", bare, "main:merged");
  commit({ "a.txt": "a" });
  git("push", "-q", bare, "main:mine");
  expect([await decisionOn("merged"), await decisionOn("mine")]).toEqual(["allow", "allow"]);
  git("commit", "-q", "--allow-empty", "-m", "Theirs", "--author", "Other <other@example.com>");
  git("push", "-q", bare, "main:theirs");
  expect(await decisionOn("theirs")).toBe("ask");
  gitIn(bare)("update-ref", "refs/pull/1/head", "theirs");
  expect(await decisionOn("theirs")).toBe("allow");
});

test("a download is asked about if it would write over a file", async () => {
  const { repo, command, cwd } = await setUpGh();
  repo.addRelease({ tag: "v1", assets: [{ name: "notes.md", size: 1 }] });
  const decisionOn = async (flags) =>
    (await command.plan({ command: `gh release download v1 ${flags} -R acme/app` })).decision;
  expect(await decisionOn("--clobber")).toBe("allow");
  write(cwd, { "notes.md": "Mine" });
  expect(
    await Promise.all(["--clobber", "--clobber -O notes.md", "--clobber -D new", ""].map(decisionOn)),
  ).toEqual(["ask", "ask", "allow", "allow"]);
});
