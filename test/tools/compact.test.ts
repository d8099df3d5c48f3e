import { createTools, toDialect } from "hubkeep";
import { defineRead, defineWrite } from "hubkeep/define";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { all, pausing } from "../adapters/support/drivers.js";
import { outputOf, setUp } from "../support/set-up.js";

function compact(options = {}, toolOptions = {}) {
  const made = setUp(options);
  const tools = createTools(made.github, { style: "compact", ...toolOptions });
  return { ...made, tools, query: tools[0], change: tools[1] };
}

function descriptionsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    key === "description" && typeof member === "string" ? [member] : descriptionsIn(member),
  );
}

const comment = (number, body = "Hello.") => ({ op: "issues.comment", args: { number, body } });

it("says that a write which needed another of its batch can be repeated, and it then lands", async () => {
  const { change } = compact({});
  const upload = { op: "releases.upload", args: { tag: "v9", name: "a.txt", content: "a" } };
  const { output } = await change.call({ calls: [{ op: "releases.create", args: { tag: "v9" } }, upload] });
  expect(output).toMatch(
    /\[2\] releases.upload: Error.*\n.*repeated as it is.\nWhat landed:\nCreated the release/,
  );
  expect((await change.call({ calls: [upload] })).output).toMatch(/^Uploaded a.txt/);
});

describe("the compact definitions", () => {
  it("name every operation of the preset with each of its fields, choices and hints", () => {
    const { github, tools } = compact({}, { preset: "all" });
    expect(tools).toMatchObject([
      { name: "github_query", readOnly: true },
      { name: "github_change", readOnly: false, destructive: true },
    ]);
    for (const full of createTools(github, { preset: "all" })) {
      const text = descriptionsIn(tools[full.readOnly ? 0 : 1]).join("\n");
      const folded = full.name.slice("github_".length).replaceAll("_", "");
      const lines = text.split("\n").map((one) => one.trim());
      const lineOf = (name) => lines.find((one) => one.split(" ")[0].replace(".", "").toLowerCase() === name);
      const line = lineOf(folded);
      const { repo: _repo, cursor: _cursor, limit: _limit, ...fields } = full.inputSchema.properties;
      expect(line, full.name).toBeDefined();
      for (const [name, field] of Object.entries(fields)) {
        const given = ` ${name}${full.inputSchema.required?.includes(name) ? "!" : ""}`;
        expect(line).toContain(given);
        const choices = (field.enum ?? field.items?.enum)?.join(" ");
        if (!choices) continue;
        // They stand here, in the operation that this one points to, or wherever the name is first used.
        const source = new RegExp(`${given}\\(as (\\S+?)\\)`).exec(line)?.[1];
        const isBare = `${line} `.includes(`${given} `);
        const home = source ? lineOf(source.replace(".", "").toLowerCase()) : isBare ? text : line;
        const spelled = new RegExp(`\\b${name}!?(?::\\(|\\[|=)([^)\\]]*)`)
          .exec(home)?.[1]
          .replaceAll('"', "");
        expect(spelled?.slice(0, choices.length), `${full.name} ${name}`).toBe(choices);
      }
      for (const hint of descriptionsIn(fields)) expect(text).toContain(hint);
    }
  });

  it("let no field pass for an earlier one of another meaning", () => {
    const input = z.object({
      state: z.string(),
      since: z.number(),
      limit: z.number().describe("dollars"),
      labels: z.boolean(),
    });
    const find = defineRead({ description: "Find costs.", input, read: () => 1 });
    const move = defineWrite({
      description: "Move the marker.",
      input: z.object({ cursor: z.string() }),
      plan: (payload) => ({ summary: "Move", payload }),
      send: () => 1,
    });
    const text = descriptionsIn(compact({ operations: { costs: { find, move } } }).tools).join("\n");
    expect(text).toContain("costs.find state!:text since!:number limit!(dollars) labels!:boolean #");
    expect(text).toContain("costs.move cursor! #");
    expect(text).toMatch(/pulls.diff .*since\(SHA.* context=function.*files.grep [^\n]* context:number/s);
    expect(text).toMatch(/commits.list [^\n]*since\(date\)/);
  });

  it("give the types of an operation that has no brief, and all types after a wrong call", async () => {
    const input = z.object({ draft: z.boolean(), hosts: z.array(z.string()) });
    const find = defineRead({ description: "Find builds.", input, read: () => 1 });
    const { query, change } = compact({ operations: { builds: { find } } });
    expect(descriptionsIn(query).join("\n")).toContain("builds.find draft!:boolean hosts![] # Find builds");
    const { output } = await change.call({ calls: [{ op: "pulls.update", args: { colour: "red" } }] });
    expect(output).toMatch(/Usage: pulls.update .* addLabels\[\] .* clearMilestone:boolean /);
  });

  it.each(["plain", "openai-strict", "gemini"])(
    "keep each description within 1,024 characters: %s",
    (dialect) => {
      const own = (index) =>
        defineRead({
          description: `Number ${index}. ${"Many words. ".repeat(index === 0 ? 200 : 10)}`,
          input: z.object({ name: z.string() }),
          read: () => index,
        });
      const extra = Object.fromEntries(
        Array.from({ length: 60 }, (_, index) => [`read${index}`, own(index)]),
      );
      const { tools } = compact({ operations: { extra } }, { preset: "all" });
      const texts = tools.flatMap((tool) => [
        tool.description,
        ...descriptionsIn(toDialect(tool.inputSchema, dialect)),
      ]);
      expect(Math.max(...texts.map(({ length }) => length))).toBeLessThanOrEqual(1024);
      for (const method of Object.keys(extra)) expect(texts.join("\n")).toContain(`extra.${method} name!`);
      expect(texts.join(" ").match(/Many\s+words/g)).toHaveLength(200 + 59 * 10);
    },
  );

  it("leave out what the preset or the policy does, and refuse to run it", async () => {
    expect(compact({ policy: { writes: "deny" } }).tools.map(({ name }) => name)).toEqual(["github_query"]);
    const { change, repo, sandbox } = compact();
    expect(JSON.stringify(change)).not.toContain("issues.lock");
    const { output } = await change.call({
      calls: [{ op: "issues.lock", args: { number: repo.addIssue().number } }],
    });
    expect(output).toMatch(/"issues.lock" is not one of this tool's. It has issues.comment/);
    expect(sandbox.writes).toEqual([]);
  });
});

describe("github_query", () => {
  it("says that files.read takes no glob, since the paths of other reads do", async () => {
    const { output } = await compact().query.call({ op: "files.read", args: { paths: ["*.ts"] } });
    expect(output).toContain("take no glob");
  });

  it("gives each call's own output, and a failure in its place", async () => {
    const { query, repo, tool } = compact();
    const { number } = repo.addIssue({ title: "Broken", body: "It fails." });
    const result = await query.call({
      calls: [
        { op: "issues.get", args: { number } },
        { op: "issues.get", args: { number: 99 } },
        { op: "issues.list", args: { colour: "red" } },
        comment(number),
      ],
    });
    expect(result.output).toContain(`[1] issues.get\n${await outputOf(tool("issues.get"), { number })}\n\n`);
    expect(result.output).toContain("[2] issues.get\nError (not_found)");
    expect(result.output).toMatch(
      /\[3\] issues.list\nError \(invalid_input\).*colour.*\nUsage: issues.list repo.* cursor/,
    );
    expect(result.output).toContain("issues.comment is a write; call it through github_change");
    expect(result.data.map(({ success }) => success)).toEqual([true, false, false, false]);
  });

  it.each([
    { op: "issues.get", args: { number: 1 } },
    { calls: { op: "github_issues_get", arguments: { issue_number: "#1" } } },
    { calls: '[{"op":"issues.get","args":{"number":1}}]', wait_for_previous: false },
    { calls: [{ op: "issues.get", args: { "numbers[]": [1] } }] },
    { calls: [{ op: "Issues get", number: 1 }] },
    { calls: [{ op: "issues.get", args: '{"number":1}' }] },
    [{ op: "issues.get", args: { number: 1 } }],
  ])("takes %j", async (input) => {
    const { query, repo } = compact();
    repo.addIssue({ title: "Broken" });
    expect(await outputOf(query, input)).toMatch(/^#1 Broken/);
  });

  it.each([
    [{}, "calls: is required"],
    [{ calls: [{ args: {} }] }, "op: is required"],
    [{ calls: '[{"op":' }, "not valid JSON"],
    [{ calls: [{ op: "issues.list" }], repo: "acme/other" }, 'unknown key "repo"'],
    [{ calls: [{ op: "issues.list", args: {}, repo: "acme/other" }] }, "repo: belongs inside args"],
    [{ calls: Array(101).fill({ op: "issues.list" }) }, "at most 100"],
  ])("refuses a malformed input (%#), and asks GitHub nothing", async (input, cause) => {
    const { query, sandbox } = compact();
    expect(await query.call(input)).toMatchObject({ success: false, output: expect.stringContaining(cause) });
    expect(sandbox.requests).toEqual([]);
  });

  it("leaves a short output's room to a long one, whose cursor loses nothing", async () => {
    const lines = Array.from({ length: 600 }, (_, index) => `line-${index}-end`);
    const files = { "long.txt": `${lines.join("\n")}\n`, "short.txt": "short\n" };
    const { query } = compact({ repo: { files }, limits: { maxOutputChars: 4000 } });
    const read = (path, cursor?) => ({ op: "files.read", args: { paths: [path], cursor } });
    const pages = [
      await outputOf(query, { calls: [read("long.txt"), read("short.txt"), read("short.txt")] }),
    ];
    expect(pages[0].length).toBeGreaterThan(3600);
    const cursorOfLast = () => /cursor: "([^"]+)"/.exec(pages.at(-1))?.[1];
    while (cursorOfLast()) pages.push(await outputOf(query, { calls: [read("long.txt", cursorOfLast())] }));
    expect(pages.join("\n").match(/line-\d+-end/g)).toEqual(lines);
    expect(pages.filter((page) => page.length > 4000 || page.includes("[cut"))).toEqual([]);
  });

  it("names the calls for which there was no room", async () => {
    const { query } = compact({ limits: { maxOutputChars: 1500 } });
    const output = await outputOf(query, { calls: Array(5).fill({ op: "issues.list" }) });
    expect(output).toMatch(
      /\[2\] issues.list\n.*\n\n\[clipped\] Not run, for lack of room: \[3\] and all after it/,
    );
  });

  it("asks once about all its reads, and still refuses a denied one", async () => {
    const deny = [{ action: "gh.read", org: "acme", repo: "app", issue: "2" }];
    const { query, repo, asked } = compact({ policy: { reads: "ask", deny } });
    for (const title of ["First", "Hidden"]) repo.addIssue({ title });
    const calls = [
      { op: "issues.get", args: { numbers: [1, 2] } },
      { op: "issues.list" },
      { op: "files.tree" },
    ];
    const output = await outputOf(query, { calls });
    expect(asked).toHaveLength(1);
    expect(output).toMatch(/First.*#2: Error \(permission_denied\).*First.*README/s);
    expect(output).not.toContain("Hidden");
  });
});

describe("github_change", () => {
  it("sends its calls under one question, and says what failed", async () => {
    const { change, repo, asked } = compact();
    repo.addLabel("bug");
    const issues = [repo.addIssue(), repo.addIssue()];
    const label = { op: "issues.update", args: { numbers: [1, 2], addLabels: ["bug"] } };
    const output = await outputOf(change, { calls: [label, comment(1), comment(99)] });
    expect(asked).toHaveLength(1);
    expect(issues.map(({ labels, comments }) => [labels, comments.length])).toEqual([
      [["bug"], 1],
      [["bug"], 0],
    ]);
    expect(output).toMatch(/^3 of 4 landed.*\n\[3\] issues.comment: Error \(not_found\)/);
  });

  it("gives one line to the items that ended up alike", async () => {
    const { change, repo } = compact();
    for (const labels of [[], [], [], ["old"]]) repo.addIssue({ labels });
    const calls = [{ op: "issues.update", args: { numbers: [1, 2, 3, 4], addLabels: ["bug"] } }];
    repo.addLabel("bug");
    expect((await outputOf(change, { calls })).split("\n")).toEqual([
      "Updated https://github.com/acme/app/issues/1 #2 #3 (labels: bug)",
      "Updated https://github.com/acme/app/issues/4 (labels: old, bug)",
    ]);
  });

  it("sends nothing if one call is malformed", async () => {
    const { change, repo, sandbox } = compact();
    const { number } = repo.addIssue();
    const { output } = await change.call({
      calls: [comment(number), { op: "issues.comment", args: { number } }],
    });
    expect(output).toMatch(
      /Nothing was sent.\n\[2\] issues.comment: .*body: is required\nUsage: issues.comment/,
    );
    expect(sandbox.requests).toEqual([]);
  });

  it("obeys the policy, the guards, a call's id and dryRun", async () => {
    const deny = [{ action: "gh.update", org: "acme", repo: "app", issue: "2" }];
    const { change, repo, github, sandbox } = compact({ policy: { deny } });
    const [first] = [repo.addIssue(), repo.addIssue()];
    expect((await change.call({ calls: [comment(2)] })).error.code).toBe("permission_denied");
    expect((await change.call({ calls: [comment(1, sandbox.token)] })).error.code).toBe("blocked");
    const dry = createTools(github, { style: "compact", dryRun: true })[1];
    expect(await outputOf(dry, { calls: [comment(1)] })).toMatch(/^Dry run.*Hello/s);
    expect(sandbox.writes).toEqual([]);
    for (const _ of [1, 2]) await change.call({ calls: [comment(1)] }, { callId: "same" });
    expect(first.comments).toHaveLength(1);
  });
});

describe.each(Object.keys(all))("compact tools in %s", (name) => {
  it.each(["plain", "openai-strict", "gemini"])("read and write in the %s dialect", async (dialect) => {
    const pauses = name in pausing;
    const { tools, repo } = compact(pauses ? { approve: undefined } : {});
    const issue = repo.addIssue({ title: "Broken" });
    const turn = (tool, calls) => {
      const sent = calls.map(({ op, args }) => ({
        op,
        args: dialect === "plain" ? args : JSON.stringify(args),
      }));
      return [{ id: tool, name: tool, input: { calls: sent } }];
    };
    const turns = [
      turn("github_query", [{ op: "issues.get", args: { number: 1 } }]),
      turn("github_change", [comment(1, "One."), comment(1, "Two.")]),
    ];
    const run = await all[name](tools, turns, { options: { dialect } });
    expect(run.outputs[0]).toContain("#1 Broken");
    if (pauses) {
      expect([run.previews, issue.comments]).toEqual([[expect.stringMatching(/One.*Two/s)], []]);
      await run.resume([true]);
    }
    expect(issue.comments.map(({ body }) => body)).toEqual(["One.", "Two."]);
  });
});
