import { expect, it } from "vitest";
import { idIn, shell } from "./support.js";

async function seeded() {
  const world = await shell();
  world.repo.addIssue({ title: "It crashes" });
  world.repo.addPull({ title: "Mend it" });
  const other = world.sandbox.addRepo("acme/docs");
  other.addIssue({ title: "A typo" });
  other.addPull({ title: "Spell it right" });
  return world;
}

it("prints each read's own output, in order", async () => {
  const { hubkeep } = await seeded();
  const [issues, pulls] = [await hubkeep("issues list"), await hubkeep("pulls list --limit 5")];
  const { code, out, err } = await hubkeep("issues list + pulls.list --limit 5");
  expect([code, err]).toEqual([0, ""]);
  expect(out.split(/^\[\d\] .*\n/m)).toEqual(["", `${issues.out}\n`, pulls.out]);
});

it("gives -R to all reads if it leads the line, and else to its own, with a note", async () => {
  const { hubkeep } = await seeded();
  expect(await hubkeep("-R acme/docs issues list + pulls list")).toMatchObject({
    out: expect.stringMatching(/A typo.*Spell it right/s),
    err: "",
  });
  for (const line of ["issues list + pulls list -R acme/docs", "issues list + -R acme/docs pulls list"])
    expect(await hubkeep(line)).toMatchObject({
      out: expect.stringMatching(/It crashes.*Spell it right/s),
      err: "A read that names no repository is of acme/app.\n",
    });
});

it("exits with 1 if any read fails, and still prints the others", async () => {
  const { hubkeep } = await seeded();
  expect(await hubkeep("issues get 9 + pulls list")).toMatchObject({
    code: 1,
    out: expect.stringMatching(/not_found.*Mend it/s),
  });
  for (const line of ["issues get 9 + issues get x", "issues get x + issues get 9"])
    expect(await hubkeep(line)).toMatchObject({ code: 1, err: expect.stringContaining("All 2 failed") });
  expect(JSON.parse((await hubkeep("issues get 1 + issues get 9 --json")).out)).toMatchObject([
    { operation: "issues.get", success: true, data: { title: "It crashes" } },
    { success: false, error: { code: "not_found" } },
  ]);
});

it("words headings and errors as commands and flags", async () => {
  const { out } = await (await seeded()).hubkeep("ci list-runs + files read README.md --start-line x");
  expect(out).toMatch(
    /^\[1\] hubkeep ci list-runs\n.*\[2\] hubkeep files read\n.*: --start-line: must be[^\n]*\n$/s,
  );
});

it("shares one page, and each read's cursor goes on by itself", async () => {
  const { hubkeep, repo, configure } = await seeded();
  configure({ limits: { maxOutputChars: 1400 } });
  const lines = Array.from({ length: 150 }, (_, index) => `line-${index}`);
  repo.commit("main", { "long.txt": `${lines.join("\n")}\n` });
  const { out } = await hubkeep("files read long.txt + issues get 1");
  expect([out.length < 1400, out.includes("It crashes")]).toEqual([true, true]);
  const rest = await hubkeep(`files read long.txt ${/--cursor \S+/.exec(out)}`);
  expect((out + rest.out).match(/line-\d+/g)).toEqual(lines);
});

it("takes + as text after a flag or after --", async () => {
  const { hubkeep, repo } = await seeded();
  repo.commit("main", { "sum.txt": "1 + 1\n" });
  for (const line of ["files read sum.txt --match +", "files grep -- +"])
    expect(await hubkeep(line)).toMatchObject({ code: 0, out: expect.stringContaining("1 + 1") });
});

it("takes -h as text after a flag, and else as the wish for help", async () => {
  const { hubkeep, repo } = await seeded();
  repo.commit("main", { "run.sh": "df -h\n" });
  expect((await hubkeep("issues list + files read run.sh --match -h")).out).toContain("1 df -h");
  for (const line of ["files read run.sh -h", "files read --match --help", "-h issues list + files read"])
    expect((await hubkeep(line)).out).toContain("Usage: hubkeep files read");
});

it("asks once about all the reads that need it", async () => {
  const { hubkeep, configure } = await seeded();
  configure({ policy: { reads: "ask" } });
  const waiting = await hubkeep("issues list + pulls list");
  expect(waiting.code).toBe(3);
  await hubkeep(`approve ${idIn(waiting.out)}`, { answers: ["y"] });
  expect((await hubkeep("issues list + pulls list")).out).toMatch(/It crashes.*Mend it/s);
});

it("takes the program's name again after a +", async () => {
  const { hubkeep } = await seeded();
  const repeated = await hubkeep("issues list + hubkeep pulls list");
  expect(repeated).toMatchObject({ code: 0, out: (await hubkeep("issues list + pulls list")).out });
});

it.each([
  ["issues list + issues comment 1 --body Hi", "+ joins only reads"],
  ["issues list +", "A command must follow +"],
  ["search issues a + b", "Quote a value that has spaces"],
  ["+ issues list", "+ must stand between two commands"],
  ["issues list + + pulls list", "+ must stand between two commands"],
  ["issues list + pulls", "The verbs of pulls are"],
  ["issues list + help pulls list", "Run help by itself"],
  ["issues list + doctor", "Run doctor by itself"],
  ["issues list + hubkeep issues comment 1 --body Hi", "+ joins only reads"],
  ["--limit 1 issues list + pulls list", "Put --limit after the name of the command"],
  ["issues list + puls list", "Did you mean: hubkeep pulls list"],
  ["issues list + pulls list --limt 5", "Did you mean --limit?"],
  ["issues list --config a + pulls list --config b", "--config is given twice"],
])("runs nothing of %s", async (line, words) => {
  const { hubkeep, sandbox } = await seeded();
  expect(await hubkeep(line)).toEqual({ code: 2, out: "", err: expect.stringContaining(words) });
  expect(sandbox.requests).toEqual([]);
});
