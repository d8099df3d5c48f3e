import { expect, test } from "vitest";
import { setUp } from "../support/set-up.js";

test.each([
  [["*.md"], ["a.md", "docs/b.md"]],
  [["!./*.md"], ["c.ts", "docs/b.md"]],
  [["*.md", "!/*.md"], ["docs/b.md"]],
])("the paths %j select %j", async (paths, expected) => {
  const { github, repo } = setUp();
  repo.commit("main", { "a.md": "a\n", "docs/b.md": "b\n", "c.ts": "c\n" });
  const { files } = await github.commits.get({ ref: "main", paths });
  expect(files.map(({ path }) => path)).toEqual(expected);
});
