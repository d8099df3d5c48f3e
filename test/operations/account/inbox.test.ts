import { describe, expect, it } from "vitest";
import { failure, outputOf, pagesOf, setUp, toolOf } from "../../support/set-up.js";

const ME = "octo-agent";
const now = () => new Date().toISOString();
const reasonsOf = ({ items }) => items.map(({ title, reasons }) => `${title}: ${reasons}`);

function own(repo, title, conclusion, seed = {}) {
  const pull = repo.addPull({ title, author: ME, ...seed });
  repo.addCheck({ ref: pull.head, name: "test", ...(conclusion ? { conclusion } : { status: "queued" }) });
  return pull;
}

describe("account.inbox", () => {
  it("answers across repositories in one request, the most pressing first", async () => {
    const { sandbox, repo, github, tool } = setUp();
    const lib = sandbox.addRepo("other/lib");
    repo.addIssue({ title: "task", assignees: [ME] });
    repo.addIssue({ title: "done", assignees: [ME], state: "closed" });
    lib.addIssue({ title: "ping", body: `@${ME}?`, createdAt: now() });
    lib.addIssue({ title: "old ping", body: `@${ME}?` });
    lib.addIssue({ title: "answered", body: `@${ME}?`, createdAt: now(), comments: [{ author: ME }] });
    lib.addPull({ title: "review", reviewers: [ME], assignees: [ME] });
    own(repo, "green", "success");
    own(repo, "running", undefined);
    own(repo, "draft", "success", { draft: true });
    own(lib, "red", "failure");
    own(repo, "clash", "success", { changes: { "README.md": "mine\n" } });
    repo.commit("main", { "README.md": "theirs\n" });

    expect(reasonsOf(await github.account.inbox())).toEqual([
      "red: failing",
      "clash: conflict",
      "green: ready",
      "review: review-requested,assigned",
      "ping: mentioned",
      "task: assigned",
    ]);
    expect(sandbox.requests).toHaveLength(1);
    expect(await outputOf(tool("account.inbox"))).toMatch(/failing \(test\)\W+other\/lib#5 PR\W+red/);
    expect(reasonsOf(await github.account.inbox({ owner: "other", since: "2024-01-01" }))).toContain(
      "old ping: mentioned",
    );
  });

  it("takes a second request for more than ten pull requests, or if the first is too heavy with them", async () => {
    const { sandbox, repo, github } = setUp();
    for (let count = 0; count < 12; count++) own(repo, "red", "failure");
    const all = Array(12).fill("red: failing");
    expect([reasonsOf(await github.account.inbox()), sandbox.requests.length]).toEqual([all, 2]);
    const errors = [
      { type: "RESOURCE_LIMITS_EXCEEDED", message: "Resource limits for this query exceeded." },
    ];
    sandbox.inject(/graphql/, { status: 200, body: { errors } });
    expect([reasonsOf(await github.account.inbox()), sandbox.requests.length]).toEqual([all, 5]);
  });

  it.each([
    ["the description", `Hello @${ME.toUpperCase()}.`, ["Same here"], "ada"],
    ["the latest comment that does", `@${ME}`, [`cc @${ME}`, "Same here"], "user-0"],
    [
      "no quotation, code or longer name",
      `@${ME}`,
      [`> @${ME}\n\`@${ME}\` @${ME}-2 @${ME}/team a@${ME}`],
      "ada",
    ],
    ["no fence of tildes or indented code", `@${ME}`, [`~~~\r\n@${ME}\r\n~~~\r\n\r\n    @${ME}`], "ada"],
    ["what follows a lone run of backticks", `@${ME}`, [`Type \`\`\` for code, @${ME}`], "user-0"],
    ["nobody if it lies too far back", `@${ME}`, Array(6).fill("Same here"), undefined],
  ])("says who mentioned the person: %s", async (_name, body, texts, login) => {
    const { repo, github, tool } = setUp();
    const comments = texts.map((text, index) => ({ body: text, author: `user-${index}`, createdAt: now() }));
    repo.addIssue({ author: "ada", body, comments, createdAt: now() });
    expect((await github.account.inbox()).items.map(({ mentionedBy }) => mentionedBy?.author)).toEqual([
      login,
    ]);
    expect(await outputOf(tool("account.inbox"))).toContain(
      login ? `mentioned by @${login} (outsider)` : "mentioned",
    );
  });

  it("does not name the person as their own mentioner", async () => {
    const { repo, github } = setUp();
    const comments = [{ author: ME, body: `Leave it to @${ME}` }, { author: "bo" }].map((seed) => ({
      ...seed,
      createdAt: now(),
    }));
    repo.addIssue({ author: "ada", body: `@${ME}?`, comments, createdAt: now() });
    expect((await github.account.inbox()).items[0].mentionedBy.author).toBe("ada");
  });

  it("does not take the last word in the conversation for an answer to a mention outside it", async () => {
    const { sandbox, repo, github } = setUp();
    repo.addIssue({ title: "mine", author: ME, body: `Note to @${ME}`, createdAt: now() });
    expect(reasonsOf(await github.account.inbox())).toEqual([]);
    const body = JSON.parse(JSON.stringify(sandbox.requests[0].response).replace(`Note to @${ME}`, "Note"));
    sandbox.inject(/graphql/, { status: 200, body });
    expect(reasonsOf(await github.account.inbox())).toEqual(["mine: mentioned"]);
  });

  it("withholds an outsider's title, and passes on no text of a mention", async () => {
    const { sandbox, repo, tool } = setUp({ policy: { outsiders: "withhold", repos: ["acme/app"] } });
    for (const place of [repo, sandbox.addRepo("other/lib")])
      place.addIssue({ author: "eve", title: "EVIL", body: `@${ME} EVIL`, createdAt: now() });
    const output = await outputOf(tool("account.inbox"));
    expect(output).toContain("| mentioned by @eve (outsider) | acme/app#1 | [withheld: outsider] |");
    expect(output).not.toMatch(/EVIL|other\/lib/);
  });

  it("calls nothing ready that lacks a required check or a review, or was just pushed to", async () => {
    const { sandbox, repo, github } = setUp();
    const lib = sandbox.addRepo("acme/lib");
    lib.addRuleset({ branches: ["main"], requiredChecks: ["deploy"] });
    own(lib, "missing", "success");
    const pushed = own(repo, "pushed", "success");
    pushed.lag();
    repo.commit(pushed.head, { "more.txt": "x" });
    expect(reasonsOf(await github.account.inbox())).toEqual([]);
  });

  it("says so when it cannot tell", async () => {
    const { sandbox, repo, connect } = setUp();
    own(repo, "green", "success");
    const page = await connect({ token: sandbox.addToken({ kind: "fine-grained" }) }).account.inbox();
    expect(reasonsOf(page)).toEqual(["green: unknown"]);
    expect(page.incomplete).toContain("cannot read its checks");
  });

  it("works on Enterprise Server", async () => {
    const { repo, github } = setUp({ sandbox: { host: "git.example.com" } });
    own(repo, "red", "failure");
    expect(reasonsOf(await github.account.inbox())).toEqual(["red: failing"]);
  });

  it("keeps to the fence and deny, and counts what is private", async () => {
    const { sandbox, repo, github, asked } = setUp({
      policy: {
        repos: ["acme/*", "!acme/vault"],
        deny: [{ action: "gh.read", org: "acme", repo: "app", issue: "1" }],
        writes: "allow",
      },
    });
    const places = ["acme/vault", "other/lib", "acme/inner"].map((name) =>
      sandbox.addRepo(name, { private: true }),
    );
    for (const place of [repo, ...places]) place.addIssue({ title: place.fullName, assignees: [ME] });
    const page = await github.account.inbox();
    expect([reasonsOf(page), page.limitedByPolicy]).toEqual([["acme/inner: assigned"], true]);
    await github.issues.create({ title: "Report" });
    expect(asked[0].warnings[0]).toContain("was read earlier");
  });

  it("pages through more than one search gives, losing nothing", async () => {
    const { repo, github } = setUp();
    for (let n = 0; n < 75; n++) repo.addIssue({ title: `task-${n}.`, assignees: [ME] });
    const titles = (await pagesOf(toolOf(github, "account.inbox"))).join().match(/task-\d+\./g);
    expect([titles.length, new Set(titles).size]).toEqual([75, 75]);
  });

  it("tells an App to name a person, and does not take a mistyped name for an empty inbox", async () => {
    const { sandbox, repo, github, connect } = setUp();
    repo.addIssue({ title: "task", assignees: ["ada"] });
    const app = connect({ token: sandbox.addToken({ kind: "installation" }) });
    expect((await failure(app.account.inbox())).message).toContain("Give a login as user");
    expect(reasonsOf(await app.account.inbox({ user: "@ada" }))).toEqual(["task: assigned"]);
    for (const input of [{ repo: "acme/ap" }, { owner: "acmee" }, { user: "adda" }])
      expect((await failure(github.account.inbox(input))).code).toBe("not_found");
    expect((await failure(github.account.inbox({ user: "ada org:x" }))).code).toBe("invalid_input");
  });
});
