import { execFileSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { repoOfClone } from "../../src/cli/remote.js";
import { hasGh, startGh } from "../support/gh.js";
import { ALLOW, bodiesOn, shell } from "./support.js";

describe("wrong usage exits with 2, unsent", () => {
  it.each([
    ["puls diff 7", "Did you mean: hubkeep pulls diff"],
    ["pulls dif 7", "Did you mean: hubkeep pulls diff"],
    ["pr view 7", "Did you mean: hubkeep pulls get"],
    ["pulls checks 7", "Did you mean: hubkeep ci checks"],
    ["aprove", "Did you mean: hubkeep approve"],
    ["issues comment 1 --bdy x", "Did you mean --body?"],
    ["issues comment 1 --body", "--body needs a value"],
    ["issues comment 1 --body --dry-run", "--body needs a value"],
    ["issues comment 1 --body -", "--body-file -"],
    ["issues comment 1", "--body: is required"],
    ["issues comment 1 hello", '"hello" is one argument too many'],
    ["issues comment 1 --body a --body b", "--body is given twice"],
    ["issues comment 1 --number 2 --body a", "--number is given twice"],
    ["issues comment 1 --body-file absent.md", '--body-file: "absent.md" does not exist'],
    ["issues comment 1 --body-file -", "standard input is empty"],
    ["issues comment 1 --body a --repo=", "--repo is empty"],
    ["issues list --state shut", "--state: must be one of"],
    ["issues list --dry-run", 'no flag "--dry-run"'],
    ["issues update 1 --add-labels a,b", "--add-labels: could be one label or several; repeat the flag"],
    ["files read a.txt --start-line x", "--start-line: must be"],
    ['reviews submit 1 --event COMMENT --comments [{"path":"a"}]', "--comments[0].body: is required"],
    ["reviews submit 1 --event COMMENT --comments [{", "--comments, line 1, column 3: not valid JSON"],
    ["issues get --input [1]", "--input must be one JSON object"],
    ["ci dispatch a.yml --ref main --inputs x", "must be key=value"],
    ["mcp --preset reveiw", "--preset[0]: must be one of"],
  ])("%s", async (line, words) => {
    const { hubkeep, sandbox } = await shell();
    expect(await hubkeep(line)).toEqual({ code: 2, out: "", err: expect.stringContaining(words) });
    expect(sandbox.requests).toEqual([]);
  });
});

describe("reads", () => {
  it("takes an item however it is typed or pasted", async () => {
    const { hubkeep, repo, url } = await shell();
    repo.addPull({ title: "Mend it" });
    const plain = await hubkeep("pulls get 1");
    expect(plain).toMatchObject({ code: 0, out: expect.stringContaining("Mend it"), err: "" });
    vi.stubEnv("GITHUB_REPOSITORY", "acme/other");
    for (const line of [
      "-R acme/app pulls get #1",
      "pulls.get --number=1 --repo acme/app",
      "pulls get acme/app#1",
      `pulls get ${url}/acme/app/pull/1/files?w=1#diff-abc`,
      'pulls get --input {"repo":"acme/app","number":1}',
    ])
      expect(await hubkeep(line), line).toEqual(plain);
  });

  it("takes a pull request, a ref or a page as the main argument", async () => {
    const { hubkeep, repo, url } = await shell();
    const { head } = repo.addPull({ changes: { "a.txt": "One\nTwo\nThree\n" } });
    for (const line of [
      "ci checks 1",
      "ci checks main",
      `ci checks ${url}/acme/app/pull/1`,
      `commits compare main...${head}`,
      `commits compare ${url}/acme/app/compare/main...${head}`,
    ])
      expect(await hubkeep(line), line).toMatchObject({ code: 0, err: "" });
    const { out } = await hubkeep(`files read ${url}/acme/app/blob/${repo.resolve(head)}/a.txt#L2`);
    expect([out.includes("Two"), out.includes("Three")]).toEqual([true, false]);
  });

  it("words a page's continuation as a flag that reaches the rest", async () => {
    const { hubkeep, repo, configure } = await shell();
    configure({ limits: { maxOutputChars: 600 } });
    const lines = Array.from({ length: 150 }, (_, index) => `line-${index}`);
    repo.commit("main", { "long.txt": `${lines.join("\n")}\n` });
    let [text, more, pages] = ["", "", 0];
    do {
      const { out } = await hubkeep(`files read long.txt ${more}`);
      text += out;
      more = /For more, repeat with (--cursor \S+)\n$/.exec(out)?.[1];
      pages++;
    } while (more);
    expect([text.match(/line-\d+/g), pages > 2]).toEqual([lines, true]);
  });

  it("words what is left of several items as flags too", async () => {
    const { hubkeep, repo, configure } = await shell();
    configure({ limits: { maxOutputChars: 1400 } });
    for (const word of ["one", "two", "three", "four"]) repo.addIssue({ body: `${word}\n`.repeat(300) });
    const { out } = await hubkeep("issues get 1 2 3 4");
    const [second] = /--number 2 --cursor \S+/.exec(out);
    const [rest] = /--numbers 3,4$/m.exec(out);
    expect((await hubkeep(`issues get 1 2 3 4 ${second}`)).out).toContain("two\ntwo");
    expect((await hubkeep(`issues get ${rest}`)).out).toMatch(/three.*four/s);
  });

  it("prints data and errors as JSON, and exits with 1 if one of several items fails", async () => {
    const { hubkeep, repo, configure } = await shell();
    repo.addIssue({ title: "It crashes" });
    expect(JSON.parse((await hubkeep("issues list --json")).out).items).toMatchObject([
      { title: "It crashes" },
    ]);
    const absent = await hubkeep("issues get 9 --json");
    expect([absent.code, JSON.parse(absent.out).error]).toMatchObject([
      1,
      { code: "not_found", message: expect.any(String) },
    ]);
    expect(await hubkeep("issues get 1 9")).toMatchObject({
      code: 1,
      out: expect.stringContaining("It crashes"),
    });
    configure({ policy: { outsiders: "withhold" } });
    expect(await hubkeep("issues list --json")).toMatchObject({
      code: 2,
      out: expect.stringMatching(/^{"error".*withhold/),
    });
  });

  it("ends when it is interrupted", async () => {
    const { hubkeep, sandbox } = await shell();
    const interruption = new AbortController();
    sandbox.before(/GET .*issues/, () => interruption.abort());
    const { err } = await hubkeep("issues list", { signal: interruption.signal });
    expect(err).toContain("(aborted)");
  });
});

describe("writes", () => {
  it("takes text as it is from a flag, a file and standard input", async () => {
    const { hubkeep, repo, configure, save } = await shell();
    configure(ALLOW);
    const issue = repo.addIssue();
    await hubkeep(["issues", "comment", "1", "--body", "- $HOME `x` é"]);
    await hubkeep(`issues comment 1 --body-file ${save("reply.md", "\uFEFF  From a file\n")}`);
    await hubkeep("issues comment 1 --body-file -", { piped: "Piped" });
    await hubkeep("issues comment --input -", { piped: '{"number": 1, "body": "As JSON"}' });
    const wide = await hubkeep(
      `issues comment 1 --body-file ${save("wide.md", Buffer.from("Hi", "utf16le"))}`,
    );
    expect(wide).toMatchObject({ code: 2, err: expect.stringContaining("not UTF-8") });
    expect(bodiesOn(issue)).toEqual(["- $HOME `x` é", "  From a file\n", "Piped", "As JSON"]);
  });

  it("takes repeated flags, their singular, and switches", async () => {
    const { hubkeep, configure } = await shell();
    configure(ALLOW);
    const { out } = await hubkeep("issues create Crash --label bug --labels urgent --dry-run --json");
    expect(JSON.parse(out).input).toMatchObject({ title: "Crash", labels: ["bug", "urgent"] });
    for (const [flag, draft] of [
      ["--draft", true],
      ["--no-draft", false],
      ["--draft=false", false],
    ])
      expect(JSON.parse((await hubkeep(`releases create v1 ${flag} --dry-run --json`)).out).input.draft).toBe(
        draft,
      );
  });

  it("sends nothing in a dry run, or when the policy denies it", async () => {
    const { hubkeep, repo, sandbox, configure } = await shell();
    repo.addIssue();
    expect(await hubkeep("issues comment 1 --body Hello --dry-run")).toMatchObject({
      code: 0,
      out: expect.stringContaining("Hello"),
    });
    configure({ policy: { writes: "deny" } });
    expect(await hubkeep("issues comment 1 --body Hello")).toMatchObject({
      code: 1,
      err: expect.stringContaining("permission_denied"),
    });
    expect(sandbox.writes).toEqual([]);
  });

  it("writes once under one call id", async () => {
    const { hubkeep, repo, configure } = await shell();
    configure(ALLOW);
    const issue = repo.addIssue();
    for (let run = 0; run < 2; run++)
      expect((await hubkeep("issues comment 1 --body Hi --call-id a")).code).toBe(0);
    expect((await hubkeep("issues comment 1 --body Other --call-id a")).code).toBe(1);
    expect(bodiesOn(issue)).toEqual(["Hi"]);
  });

  it("pins a review to the head that an earlier command showed", async () => {
    const { hubkeep, repo, sandbox, configure } = await shell();
    configure(ALLOW);
    const pull = repo.addPull({ changes: { "a.txt": "One\n" } });
    await hubkeep("pulls diff 1");
    pull.push({ "a.txt": "Late\nOne\n" });
    const comments = '[{"path":"a.txt","line":1,"body":"Why?"}]';
    expect(await hubkeep(`reviews submit 1 --event COMMENT --comments ${comments}`)).toMatchObject({
      code: 1,
      err: expect.stringContaining("(stale)"),
    });
    expect(sandbox.writes).toEqual([]);
  });

  it("remembers from one command to the next what was read", async () => {
    const { hubkeep, repo, sandbox, configure } = await shell();
    configure(ALLOW);
    const issue = repo.addIssue();
    sandbox.addRepo("acme/vault", { private: true, files: { "plan.txt": "Secret\n" } });
    await hubkeep("files read plan.txt -R acme/vault");
    expect((await hubkeep("issues comment 1 --body Secret")).code).toBe(3);
    vi.stubEnv("HUBKEEP_CONVERSATION", "another job");
    expect((await hubkeep("issues comment 1 --body Hello")).code).toBe(0);
    expect(bodiesOn(issue)).toEqual(["Hello"]);
  });
});

it.skipIf(!hasGh)("signs in through gh where there is no token", async () => {
  const { hubkeep, sandbox } = await shell();
  const { ghPath, close } = await startGh(sandbox);
  onTestFinished(close);
  vi.stubEnv("GH_TOKEN", "").stubEnv("GITHUB_API_URL", "").stubEnv("GH_HOST", "");
  vi.stubEnv("PATH", dirname(ghPath) + delimiter + process.env.PATH);
  expect(await hubkeep("files read README.md")).toEqual({
    code: 0,
    out: expect.stringContaining("# App"),
    err: "",
  });
});

it("says where a missing or faulty repository comes from", async () => {
  const { hubkeep } = await shell();
  vi.stubEnv("GITHUB_REPOSITORY", "app");
  expect((await hubkeep("pulls list")).err).toContain("(-R or GITHUB_REPOSITORY): must be");
  vi.stubEnv("GITHUB_REPOSITORY", "");
  expect((await hubkeep("pulls list")).err).toContain(
    '--repo: is required, as "owner/name", outside a clone',
  );
});

it("finds the repository of a clone, on its own host only", async () => {
  const { home } = await shell();
  const git = (...args) => execFileSync("git", ["-C", home, ...args], { stdio: "ignore" });
  git("init");
  for (const [url, host, repo] of [
    ["https://github.com/acme/app.git", "github.com", "acme/app"],
    ["git@github.com:acme/my.app.git", "https://api.github.com", "acme/my.app"],
    ["ssh://git@ssh.github.com:443/acme/app", "github.com", "acme/app"],
    ["https://user:secret@github.com/acme/app/", "github.com", "acme/app"],
    ["git@github-work:42/app.git", "github.com", "42/app"],
    ["git@git.example.com:acme/app.git", "https://git.example.com/api/v3", "acme/app"],
    ["git@gitlab.com:acme/app.git", "github.com", undefined],
    ["https://github.com/acme/app", "https://git.example.com", undefined],
  ]) {
    git("config", "remote.origin.url", url);
    expect(await repoOfClone(home, host), url).toBe(repo);
  }
  git("config", "remote.upstream.url", "https://github.com/source/app");
  expect(await repoOfClone(home, "github.com")).toBe("source/app");
  git("config", "remote.origin.gh-resolved", "base");
  expect(await repoOfClone(home, "github.com")).toBe("acme/app");
});
