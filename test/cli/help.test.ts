import { expect, it, vi } from "vitest";
import { OPTIONS } from "../../src/cli/arguments.js";
import { optionsOf } from "../../src/cli/catalog.js";
import { COMMANDS } from "../../src/cli/commands.generated.js";
import { commandName, kebab } from "../../src/cli/names.js";
import { tokensOf } from "../bench/measure.js";
import { ALLOW, shell } from "./support.js";

const wordsOf = (line: string): string[] =>
  [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);

it("gives each operation flags that clash with no other", () => {
  for (const command of COMMANDS) {
    const names = [...optionsOf(command), OPTIONS.help]
      .map(({ name }) => name)
      .filter((name) => name !== "repo");
    expect(new Set(names).size, command.operation).toBe(names.length);
  }
});

it("names each operation's own flags and an example on its short page, and all flags on its full one", async () => {
  const { hubkeep, sandbox } = await shell();
  for (const { operation, flags, main, example } of COMMANDS) {
    const name = commandName(operation);
    const [short, full] = [await hubkeep(`${name} --help`), await hubkeep(`help ${name}`)];
    for (const { field } of flags) {
      expect(full.out).toContain(`--${kebab(field)}`);
      if (![main, "repo", "cursor", "numbers"].includes(field))
        expect(short.out).toContain(`--${kebab(field)}`);
    }
    expect(short.out).toContain(`Example: hubkeep ${name} ${example}`.trim());
    expect(short.out).toContain(`hubkeep help ${name}`);
  }
  expect(sandbox.requests).toEqual([]);
});

it("keeps the short pages within their tokens", async () => {
  const { hubkeep } = await shell();
  expect(tokensOf((await hubkeep("--help")).out)).toBeLessThanOrEqual(255);
  for (const { operation, isWrite } of COMMANDS) {
    const { out } = await hubkeep(`${commandName(operation)} --help`);
    expect(tokensOf(out), operation).toBeLessThanOrEqual(isWrite ? 210 : 125);
  }
});

it("takes every example as it stands", async () => {
  const { hubkeep, repo, configure } = await shell();
  configure(ALLOW);
  repo.addIssue();
  repo.commit("fix-retry", { "retry.ts": "work();\n" });
  const refused = [];
  for (const { operation, example, isWrite } of COMMANDS) {
    const line = wordsOf(`${commandName(operation)} ${example} ${isWrite ? "--dry-run" : ""}`);
    const { code, err } = await hubkeep(line);
    if (code === 2 || example.includes("<")) refused.push(`${operation} ${example}: ${err}`);
  }
  expect(refused).toEqual([]);
}, 60_000);

it("takes a list of choices with commas, as help shows it", async () => {
  const { hubkeep, repo } = await shell();
  repo.addPull();
  const repeated = await hubkeep("pulls list --show review --show checks");
  expect(repeated.out).toMatch(/review.*checks/);
  expect(await hubkeep("pulls list --show review,checks")).toEqual(repeated);
});

it.each([
  ["--help", /^pulls: .*update-branch.*: hubkeep help$/ms],
  ["help", /--dry-run.*GH_TOKEN.*Exit codes/s],
  ["help pulls diff", /hubkeep pulls diff 7.*The token needs/s],
  ["pulls", "update-branch"],
  ["reviews submit -h", "[{path, line?"],
  ["issues list -h", "--state open|closed|all (default open)"],
  ["issues list -h", "comments: count, last author"],
  ["commits list -h", "changed most often"],
  ["issues get 1 + files read --help", /issues get NUMBER\.\.\..*files read \[PATHS\.\.\.\]/s],
  ["mcp --help", "--approval"],
  ["--version", /^\d+\.\d+\.\d+\n$/],
])("answers %s", async (line, words) => {
  const { code, out } = await (await shell()).hubkeep(line);
  expect(code).toBe(0);
  expect(out).toMatch(words);
});

it("shows the repository's state and the commands when given nothing", async () => {
  const { hubkeep, repo } = await shell();
  repo.addIssue({ title: "It crashes" });
  repo.addPull({ title: "Mend it" });
  expect(await hubkeep("")).toMatchObject({
    code: 0,
    out: expect.stringMatching(/Mend it.*It crashes.*Usage: hubkeep/s),
  });
  vi.stubEnv("GITHUB_REPOSITORY", "");
  expect((await hubkeep("")).out).toMatch(/^No repository.*Usage: hubkeep/s);
});
