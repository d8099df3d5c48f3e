import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, it } from "vitest";
import { bundle } from "./bundle.js";
import { manifest, ROOT, run, tool } from "./support.js";

const { alone, tarball } = inject("packed");
const installed = join(alone, "node_modules/hubkeep");

const packagesIn = (paths: string[]): string[] => [
  ...new Set(paths.map((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? path)),
];

describe("the tarball", () => {
  it("passes publint", async () => {
    expect(await run(alone, tool(".bin/publint"), "--strict", tarball)).toContain("All good");
  });

  it("passes arethetypeswrong", async () => {
    expect(await run(alone, tool(".bin/attw"), tarball)).toContain("hubkeep/node");
  });

  it("holds what package.json lists, and no source or test", () => {
    const expected = [...manifest.files, "LICENSE", "README.md", "package.json"];
    expect(readdirSync(installed).sort()).toEqual(expected.sort());
  });

  it("brings no framework with it", () => {
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers.filter((name) => existsSync(join(alone, "node_modules", name)))).toEqual([]);
  });
});

describe("the entries", () => {
  it("hubkeep loads only zod when it is imported", async () => {
    const loaded = JSON.parse(await run(alone, tool("node-24/bin/node"), "trace.js", "hubkeep"));
    expect(packagesIn(loaded).sort()).toEqual(["hubkeep", "zod"]);
  });

  it.each(["index", "define", "toolsets", "ai-sdk", "openai-agents", "anthropic", "mcp", "redis"])(
    "%s.js reaches no framework and no Node built-in, even later",
    async (name) => {
      const reached = packagesIn((await bundle(join(installed, `dist/${name}.js`))).inputs);
      expect(reached).toContain("hubkeep");
      expect(reached.filter((one) => one in manifest.peerDependencies)).toEqual([]);
    },
  );

  it("leave zod's locales out of a user's bundle", async () => {
    const file = join(alone, "user.js");
    writeFileSync(file, 'export { createGitHub, createTools } from "hubkeep";');
    const { code } = await bundle(file);
    expect([
      code.includes("Invalid input"),
      code.includes("Ungültige Eingabe") || code.includes("Ung\\xFCltige"),
    ]).toEqual([true, false]);
  });

  it("node.js does reach a built-in", async () => {
    await expect(bundle(join(installed, "dist/node.js"))).rejects.toThrow(/Could not resolve "node:/);
  });
});

it.each(["package-lock.json", "test/packed/package-lock.json"])("%s names no registry", (file) => {
  expect(readFileSync(join(ROOT, file), "utf8")).not.toContain('"resolved"');
});
