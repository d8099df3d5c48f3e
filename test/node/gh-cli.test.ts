import { dirname } from "node:path";
import { createGitHub } from "hubkeep";
import { ghCli } from "hubkeep/node";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { route } from "../../src/core/route.js";
import { hasGh, startGh } from "../support/gh.js";
import { failedJob, passingTests } from "../support/job-log.js";
import { failure, toolOf } from "../support/set-up.js";
import { all, FILES, latch, REVIEW, scripted, withPull } from "../transport/support.js";

afterEach(() => vi.unstubAllEnvs());

async function throughGh({ hostname, signedIn = true, ...options } = {}) {
  const world = withPull({ sandbox: { host: hostname } });
  const gh = await startGh({ ...world.sandbox, token: signedIn ? world.token : "" });
  onTestFinished(() => gh.close());
  const own = { token: undefined, fetch: undefined, transport: ghCli({ ghPath: gh.ghPath, hostname }) };
  const { session } = scripted(() => expect.fail("gh was bypassed"), own);
  return { ...world, ...world.client({ ...own, ...options }), gh, own, session };
}

test("a missing gh is named, with the way to install it", async () => {
  const github = createGitHub({ transport: ghCli({ ghPath: "/no/such/gh" }) });
  expect(await failure(github.account.status())).toMatchObject({
    code: "unsupported",
    message: expect.stringMatching(/not installed.*brew install gh/),
  });
});

test("refuses options that are wrong or contradict it", () => {
  expect(() => ghCli({ path: "gh" })).toThrow(/unknown key "path"/);
  expect(() => ghCli({ hostname: "github.com/acme" })).toThrow(/hostname/);
  expect(() => createGitHub({ transport: ghCli(), token: "token" })).toThrow(/transport/);
  expect(() => createGitHub({ transport: ghCli(), baseUrl: "git.acme.example" })).toThrow(/baseUrl/);
});

describe.skipIf(!hasGh)("with the real gh", () => {
  test.each(["github.com", "git.acme.example"])(
    "reads, revalidates and writes on %s, whatever the environment",
    async (hostname) => {
      const { github, read, write, pull, sent } = await throughGh({ hostname });
      for (const name of ["CLICOLOR_FORCE", "GH_FORCE_TTY"]) vi.stubEnv(name, "1");
      vi.stubEnv("GH_HOST", "elsewhere.example");
      expect(await github.account.status()).toMatchObject({
        login: "octo-agent",
        transport: expect.stringMatching(/^gh \d/),
      });
      expect((await github.pulls.get({ number: 1 })).title).toBe("Change");
      expect(await read()).toEqual(await read());
      expect(sent(FILES).map(({ status }) => status)).toEqual([200, 304]);
      await write("{owner} :repo é");
      expect(pull.reviews[0].body).toBe("{owner} :repo é");
    },
  );

  test("is found on PATH", async () => {
    const { gh } = await throughGh();
    vi.stubEnv("PATH", dirname(gh.ghPath));
    expect(await ghCli().describe()).toContain(gh.ghPath);
  });

  test("reads a log that is over the limit on one response to its end", async () => {
    const { github, repo } = await throughGh({ limits: { maxResponseBytes: 100_000 } });
    const [job] = repo.addRun({ jobs: [failedJob("test", [...passingTests(12_000), "the end"])] }).jobs;
    expect((await github.ci.log({ job: job.id, match: "the end" })).lines).toMatchObject([
      { text: "the end" },
    ]);
  });

  test("a token for Enterprise Server in the environment does not reach github.com's storage", async () => {
    const { sandbox, repo, gh } = await throughGh();
    for (const [name, value] of Object.entries(gh.env)) vi.stubEnv(name, value);
    vi.stubEnv("GH_ENTERPRISE_TOKEN", "ghp_enterprise");
    const [job] = repo.addRun({ jobs: [{ name: "test", log: "log" }] }).jobs;
    await ghCli().fetch(`${sandbox.apiUrl}/repos/acme/app/actions/jobs/${job.id}/logs`, {});
    expect(sandbox.requests.at(-1)).toMatchObject({ kind: "storage", status: 200 });
  });

  test("reads a file with control characters exactly", async () => {
    const { repo, github } = await throughGh();
    repo.commit("main", { "colour.txt": "\x1b[31mred\n" });
    expect(JSON.stringify(await github.files.read({ paths: ["colour.txt"] }))).toContain("\\u001b[31mred");
  });

  test("commits an edit beside control characters without changing them", async () => {
    const { repo, github } = await throughGh();
    repo.commit("topic", { "colour.txt": "\x1b[31m \\u001b \x85\nold\n" });
    const changes = [{ path: "colour.txt", edits: [{ old: "old", new: "new" }] }];
    await github.commits.create({ branch: "topic", message: "Edit", changes });
    const read = await github.files.read({ paths: ["colour.txt"], ref: "topic" });
    expect(JSON.stringify(read)).toContain(JSON.stringify("\x1b[31m \\u001b \x85\nnew\n"));
  });

  test("gives diffs with control characters exactly", async () => {
    const { repo, github } = await throughGh();
    const text = "\x1b[31m \\u001b ^[a-z]";
    const sha = repo.commit("colours", { "a b.txt": `${text}\n`, "é.txt": `${text}\n` }, { from: "main" });
    const { number } = repo.addPull({ head: "colours" });
    for (const { files } of [
      await github.pulls.diff({ number }),
      await github.commits.compare({ base: "main", head: "colours" }),
      await github.commits.get({ ref: sha }),
    ]) {
      expect(files.map(({ patch }) => patch.split("\n")[1])).toEqual([`+${text}`, `+${text}`]);
    }
  });

  test("writes back no body that gh may have altered", async () => {
    const { sandbox, repo, github } = await throughGh();
    const body = "Write \\u001b for ESC.<!-- \x1b -->";
    const issue = repo.addIssue({ title: "Colours", body });
    const { number } = issue;
    repo.addRelease({ tag: "v1", body });
    await github.issues.comment({ number, body, key: "colours" });
    const edited = `${(await github.issues.get({ number })).body} More.`;
    for (const write of [
      () => github.issues.update({ number, body: edited }),
      () => github.issues.comment({ number, body: edited, key: "colours" }),
      () => github.releases.update({ tag: "v1", body: edited }),
      () => toolOf(github, "issues.update").plan({ number, body: "New.<!--hidden 1-->" }),
    ]) {
      expect((await failure(write())).message).toContain('"^["');
    }
    expect(sandbox.writes).toHaveLength(1);
    await github.issues.update({ number, body: "Other text, with ^A." });
    expect(issue.body).toBe("Other text, with ^A.");
  });

  test("says how to sign in", async () => {
    const { read } = await throughGh({ signedIn: false });
    expect(await failure(read())).toMatchObject({
      code: "unauthenticated",
      message: expect.stringContaining("gh auth login"),
    });
  });

  test("gives exact bytes, at a path that looks like gh's placeholders", async () => {
    const { repo, session } = await throughGh();
    const bytes = new Uint8Array([0x1b, 0x5b, 0, 0xff, 13, 10]);
    repo.commit("main", { "{owner}:repo": bytes });
    const accept = "application/vnd.github.raw+json";
    expect(await session.bytes(route`/repos/acme/app/contents/${"{owner}:repo"}`, { accept })).toEqual(bytes);
  });

  test("downloads a log from an offset", async () => {
    const { repo, session } = await throughGh();
    const [job] = repo.addRun({ jobs: [{ name: "test", log: "skip \x1b[31mred\n" }] }).jobs;
    const { offset, chunks } = await session.download(route`/repos/acme/app/actions/jobs/${job.id}/logs`, {
      offset: 5,
    });
    expect([offset, Buffer.concat(await all(chunks)).toString()]).toEqual([5, "\x1b[31mred\n"]);
  });

  test.each([
    ["cut", {}, "network"],
    ["hang", { timeoutMs: 1500 }, "timeout"],
    [{ status: 200, body: "x".repeat(500_000) }, { maxResponseBytes: 100_000 }, "too_large"],
    [{ rateLimit: "primary" }, {}, "rate_limited"],
  ])("fault %# is not taken for an answer", async (fault, limits, code) => {
    const { sandbox, read } = await throughGh({ limits });
    sandbox.inject(FILES, fault, { times: 3 });
    expect((await failure(read())).code).toBe(code);
  });

  test("a write whose answer is cut is not sent again", async () => {
    const { sandbox, write, pull } = await throughGh();
    sandbox.inject(REVIEW, "cut");
    await write();
    expect([sandbox.writes.length, pull.reviews.length]).toEqual([1, 1]);
  });

  test("runs four processes at most, and kills them on abort", async () => {
    const { sandbox, own } = await throughGh();
    const { held, release } = latch();
    const rule = sandbox.before(/^GET/, () => held, { times: 99 });
    const controller = new AbortController();
    const ask = (signal) => own.transport.fetch(`${sandbox.apiUrl}/user`, { signal });
    const stuck = Array.from({ length: 6 }, () => failure(ask(controller.signal)));
    await expect.poll(() => rule.hits, { timeout: 20_000 }).toBe(4);
    controller.abort();
    expect((await Promise.all(stuck)).map(({ code }) => code)).toEqual(Array(6).fill("aborted"));
    release();
    expect([(await ask()).status, rule.hits]).toEqual([200, 5]);
  });

  test("a rename does not lead past the policy, even just after the name was confirmed", async () => {
    const { repo, read } = await throughGh({ policy: { repos: ["acme/*"] } });
    await read();
    repo.rename("other/app");
    expect((await failure(read())).code).toBe("permission_denied");
  });

  test("notices a transferred issue, also from a list that names no repository", async () => {
    const { sandbox, repo, session } = await throughGh();
    repo.addIssue({ title: "Leaving" }).transfer(sandbox.addRepo("acme/other"));
    const error = await failure(session.get(route`/repos/acme/app/issues/2/comments`));
    expect([error.code, error.movedTo]).toEqual(["moved", { repo: "acme/other", number: 1 }]);
  });

  test.each([301, 307])(
    "a write that is redirected with %i is no success, and lands nowhere",
    async (status) => {
      const { sandbox, write, pull } = await throughGh();
      sandbox.addRepo("acme/other").addPull({ title: "Other", changes: { a: "a" } });
      sandbox.inject(REVIEW, { redirect: "/repos/acme/other/pulls/1/reviews", status });
      expect(await failure(write())).toMatchObject({ code: "moved", movedTo: { repo: "acme/other" } });
      expect([sandbox.writes.length, pull.reviews.length]).toEqual([1, 0]);
    },
  );
});

test("a transport that hides its redirects cannot pass off another repository", async () => {
  const { sandbox, repo, token } = withPull();
  const transport = {
    hostname: "github.com",
    describe: async () => "follows redirects",
    fetch: (url, init) =>
      sandbox.fetch(url, {
        ...init,
        redirect: "follow",
        headers: { ...init.headers, authorization: `Bearer ${token}` },
      }),
  };
  const { session } = scripted(() => expect.fail("bypassed"), {
    token: undefined,
    fetch: undefined,
    transport,
  });
  repo.addIssue({ title: "Leaving" }).transfer(sandbox.addRepo("acme/other"));
  expect((await failure(session.get(route`/repos/acme/app/issues/2`))).movedTo).toEqual({
    repo: "acme/other",
    number: 1,
  });
  repo.rename("acme/new");
  expect((await failure(session.get(route`/repos/acme/app/pulls`))).movedTo).toEqual({ repo: "acme/new" });
  expect((await failure(session.write("POST", route`/repos/acme/app/issues`, { title: "New" }))).code).toBe(
    "moved",
  );
  expect(sandbox.writes).toEqual([]);
});
