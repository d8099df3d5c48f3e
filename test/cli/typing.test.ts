import { expect, it } from "vitest";
import { ALLOW, bodiesOn, shell } from "./support.js";

async function allowed() {
  const world = await shell();
  world.configure(ALLOW);
  return { ...world, issue: world.repo.addIssue() };
}

it.each([
  ["binary", Buffer.from([0x89, 0x50, 0, 0xff, 0x0d, 0x0a])],
  ["marked text", Buffer.from("\uFEFFa\\nb\\nc\\nd")],
])("uploads a %s file byte for byte", async (_, bytes) => {
  const { hubkeep, repo, save } = await allowed();
  const release = repo.addRelease({ tag: "v1" });
  expect((await hubkeep(`releases upload v1 --name a.bin --content-file ${save("a.bin", bytes)}`)).err).toBe(
    "",
  );
  expect(Buffer.from(release.assets[0].content)).toEqual(bytes);
});

it("uploads no file that holds the token", async () => {
  const { hubkeep, repo, sandbox } = await allowed();
  repo.addRelease({ tag: "v1" });
  const { err } = await hubkeep("releases upload v1 --name env --content-file -", { piped: sandbox.token });
  expect([err, sandbox.writes]).toEqual([expect.stringContaining("(blocked)"), []]);
});

it("reads UTF-16 that has a byte order mark", async () => {
  const { hubkeep, issue, save } = await allowed();
  const wide = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
  await hubkeep(`issues comment 1 --body-file ${save("little.md", wide("Grüße 👍"))}`);
  await hubkeep(`issues comment 1 --body-file ${save("big.md", wide("你好").swap16())}`);
  expect(bodiesOn(issue)).toEqual(["Grüße 👍", "你好"]);
});

it("takes true or false after a switch as its value", async () => {
  const { hubkeep, issue } = await allowed();
  await hubkeep("issues comment --dry-run true 1 --body Shown");
  await hubkeep("issues comment 1 --dry-run False --body Sent");
  expect(bodiesOn(issue)).toEqual(["Sent"]);
});

it("takes numbers with commas between them, unless they may be one number", async () => {
  const { hubkeep, repo } = await allowed();
  repo.addIssue();
  repo.addIssue({ number: 234 });
  await hubkeep("issues update 1,234 --state closed");
  expect(repo.issues.map(({ state }) => state)).toEqual(["open", "open", "open"]);
  await hubkeep("issues update 1, #2,234 --state closed");
  expect(repo.issues.map(({ state }) => state)).toEqual(["closed", "closed", "closed"]);
});

it.each([
  ["issues comment 1 -F reply.md", "Did you mean --body-file?"],
  ["issues list -L 5", "Did you mean --limit?"],
  ["issues list --json number,title", "no list of fields"],
  ["ci dispatch ci.yml --input level=debug", "Did you mean --inputs?"],
  ["issues update 1 --body=", `--input '{"body": ""}'`],
])("explains %s", async (line, words) => {
  expect(await (await shell()).hubkeep(line)).toMatchObject({ code: 2, err: expect.stringContaining(words) });
});

it("gives wrong usage as JSON too", async () => {
  const { out } = await (await shell()).hubkeep("issues get 1 --bogus --json");
  expect(JSON.parse(out).error).toEqual({
    code: "invalid_input",
    message: expect.stringContaining("--bogus"),
  });
});
