import { memoryStore } from "hubkeep";
import { describe, expect, it } from "vitest";
import { outputOf, pagesOf, setUp, toolOf } from "../support/set-up.js";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const text = (word) =>
  range(600)
    .map((line) => `${word} ${line}\n`)
    .join("");
const files = {
  long: text("line"),
  ...Object.fromEntries(range(600).map((file) => [`src/file-${file}.ts`, ""])),
};

const READS = [
  ["files.read", { paths: ["long"] }],
  ["files.tree", {}],
];

/** The cache is off, as it is in effect for an answer over its size. */
function withoutCache() {
  return setUp({
    repo: { files },
    store: memoryStore({ maxCacheBytes: 0 }),
    limits: { maxOutputChars: 2000 },
  });
}

async function secondPage(tool, input, meanwhile) {
  const cursor = /cursor: "([^"]+)"$/.exec(await outputOf(tool, input))[1];
  await meanwhile();
  return tool.call({ ...input, cursor });
}

describe.each(READS)("paging through %s", (name, input) => {
  it("downloads once, and has GitHub confirm each later page", async () => {
    const { tool, sandbox } = withoutCache();
    const pages = await pagesOf(tool(name), input);
    expect(pages.length).toBeGreaterThan(3);
    expect(sandbox.requests.map(({ status }) => status)).toEqual(
      pages.map((_, index) => (index ? 304 : 200)),
    );
  });

  it("gives the same page as a client that kept nothing", async () => {
    const { tool, connect } = withoutCache();
    const pages = await pagesOf(tool(name), input);
    const cursor = /cursor: "([^"]+)"$/.exec(pages[1])[1];
    expect(await outputOf(toolOf(connect(), name), { ...input, cursor })).toBe(pages[2]);
  });

  it("is stale after a change", async () => {
    const { tool, repo } = withoutCache();
    const result = await secondPage(tool(name), input, () => repo.commit("main", { long: text("other") }));
    expect(result.error?.code).toBe("stale");
  });

  it("shows nothing more once the token has lost access", async () => {
    const { tool, sandbox } = withoutCache();
    const result = await secondPage(tool(name), input, () =>
      sandbox.inject(/^GET/, { status: 404, body: { message: "Not Found" } }, { times: 9 }),
    );
    expect(result.error?.code).toBe("not_found");
  });
});
