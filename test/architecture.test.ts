import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { GENERATED } from "../scripts/generate/index.js";

const LAYERS = [
  "core",
  "stores",
  "permissions",
  "transport",
  "render",
  "diff",
  "logs",
  "outline",
  "archive",
  "define",
  "operations",
  "pipeline",
  "client",
  "tools",
  "pauses",
  "commands",
  "node",
  "adapters",
  "testing",
  "index.ts",
  "cli",
];

function sourceOf(file: string): string {
  const text = readFileSync(join("src", file), "utf8");
  // The sandbox's records point at each other, as an issue and its repository do, so their types have to.
  return file.startsWith(join("testing", "state"))
    ? text.replace(/^import type [^;]* from "\.\/.*/gm, "")
    : text;
}

const imports = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    ts.preProcessFile(sourceOf(file)).importedFiles.map(({ fileName }) => {
      const isLocal = fileName.startsWith(".");
      const path = isLocal ? join(file, "..", fileName).replace(/\.js$/, ".ts") : undefined;
      return { file, layer: file.split(sep)[0], path, target: path?.split(sep)[0] ?? fileName, isLocal };
    }),
  );

/** Each way back to a file through its imports, be they of types or for later. */
function circlesIn(edges: { file: string; path?: string }[]): string[] {
  const circles: string[] = [];
  const seen = new Set<string>();
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const { path } of edges.filter((edge) => edge.file === file && edge.path))
      visit(path, [...trail, file]);
  }
  for (const { file } of edges) visit(file, []);
  return [...new Set(circles)];
}

/** The files that load at once with this one. */
function loadedWith(entry: string): string[] {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, name] of sourceOf(file).matchAll(/^(?:import|export) (?!type )[^;]*? from "(\.[^"]*)"/gm))
      files.add(join(file, "..", name).replace(/\.js$/, ".ts"));
  }
  return [...files];
}

describe("the source", () => {
  it("imports only from folders above", () => {
    const local = imports.filter(({ isLocal }) => isLocal);
    expect(local.length).toBeGreaterThan(100);
    const rank = (layer) => (LAYERS.includes(layer) ? LAYERS.indexOf(layer) : Number.NaN);
    expect(local.filter(({ layer, target }) => !(rank(target) <= rank(layer)))).toEqual([]);
  });

  it("has no imports that run in a circle", () => {
    expect(circlesIn(imports)).toEqual([]);
    const closing = { file: join("core", "errors.ts"), path: "index.ts" };
    expect(circlesIn([...imports, closing]).length).toBeGreaterThan(0);
  });

  it.each(["index.ts", "define/index.ts", "node/index.ts", "adapters/ai-sdk.ts", "adapters/mcp.ts"])(
    "loads no operation with %s, so that start-up does not grow with them",
    (entry) => {
      const modules = (file) => loadedWith(file).filter((one) => /^operations.[^.]+.index\.ts$/.test(one));
      expect(modules(join(entry))).toEqual([]);
      expect(modules(join("client", "methods.ts"))).toContain(join("operations", "issues", "index.ts"));
    },
  );

  it("takes zod as a namespace, since `import { z }` keeps a bundler from dropping its locales", () => {
    const users = imports.filter(({ target }) => target === "zod").map(({ file }) => file);
    expect(users.filter((file) => /import \{ z\b/.test(readFileSync(join("src", file), "utf8")))).toEqual([]);
  });

  it("keeps operations away from the transport, and Octokit inside it", () => {
    expect(imports.filter(({ layer, target }) => layer === "operations" && target === "transport")).toEqual(
      [],
    );
    const users = imports.filter(({ target }) => target.startsWith("@octokit/")).map(({ layer }) => layer);
    expect([...new Set(users)]).toEqual(["transport"]);
  });

  it("uses Node's built-ins only for the command, the command checks, the Node entry and the sandbox", () => {
    const users = imports.filter(({ target }) => target.startsWith("node:")).map(({ layer }) => layer);
    expect([...new Set(users)].sort()).toEqual(["cli", "commands", "node", "testing"]);
  });

  it("builds the command on the public entries alone", () => {
    const ofCommand = imports.filter(({ layer }) => layer === "cli");
    expect(ofCommand.map(({ target }) => target)).toContain("hubkeep");
    expect(ofCommand.filter(({ isLocal, target }) => isLocal && target !== "cli")).toEqual([]);
  });
});

describe("generated files", () => {
  it.each(Object.entries(GENERATED))("%s is up to date; if not, run `npm run generate`", (file, generate) => {
    expect(readFileSync(file, "utf8")).toBe(generate());
  });
});
