import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

const CLIENT = `import x from "x";

/** Talks. */
@logged
export class Client<T> {
  send(a: string): void;
  send(a: unknown) {
    return \`}\${a}\`;
  }
  close = () => {};
}

export const send = async () => {
  const local = 1;
};
describe("a client", () => {
  it("sends", () => {});
});
`;

const SAMPLES = [
  [
    "a.ts",
    CLIENT,
    "4-11 Client, 6-6 Client.send, 7-9 Client.send, 10-10 Client.close, 13-15 send, 16-18 a client, 17-17 sends",
  ],
  [
    "a.jsx",
    "export default function () {\n  return <p>it's {1}</p>;\n}\nA.prototype.b = function () {};\n",
    "1-3 default, 4-4 A.b",
  ],
  [
    "a.tsx",
    "const isB = (a): a is { b: 1 } =>\n  a.b;\nfunction App() {\n  return <List<Row> rows={[]} />;\n}\nconst Group = <T = string,>(a: T) => (\n  <p />\n);\n",
    "1-2 isB, 3-5 App, 6-8 Group",
  ],
  [
    "a.py",
    "N = 1\nclass A:\n    @property\n    def b(self):\n        return '''\nx'''\n\n    # Next.\ndef c(): pass\n",
    "1-1 N, 2-6 A, 3-6 A.b, 9-9 c",
  ],
  [
    "a.go",
    "package a\n\ntype A[T any] struct {\n}\n\nfunc (a *A[T]) B() {\n\tvar c int\n}\n",
    "3-4 A, 6-8 A.B",
  ],
  [
    "a.rs",
    "#[derive(Debug)]\nstruct A;\nimpl<'a> Show for A<'a> {\n    fn b(&'a self) {\n    }\n}\n",
    "1-2 A, 3-6 A, 4-5 A.b",
  ],
  ["A.java", "class A {\n  A() {}\n  @Override\n  int b() {\n  }\n}\n", "1-6 A, 2-2 A.A, 3-5 A.b"],
  [
    "a.c",
    "typedef struct {\n} a;\nMACRO(x)\n\nstatic int\nb(void)\n{\n#if A\n  if (1) {\n#else\n  if ('{') {\n#endif\n  }\n}\nint c(d)\n  int d;\n{\n}\nint e[] = {1};\n",
    "1-2 a, 5-14 b, 15-18 c",
  ],
  [
    "a.cpp",
    "namespace n {\ntemplate <class T = int>\nclass API A : public B {\n public:\n  A() : c{1} {\n  }\n};\nbool A<T>::operator==(A o = {}) const {\n}\n}\n",
    "1-10 n, 2-7 n.A, 5-6 n.A.A, 8-9 n.A.operator==",
  ],
  ["b.cpp", "A::A()\n  : b(1),\n\n    c(2) {}\n", "1-4 A.A"],
  [
    "c.cpp",
    "void a() {\n  b();\n  struct C {\n    int d() {}\n  };\n  if (e) {}\n}\n",
    "1-7 a, 3-5 a.C, 4-4 a.C.d",
  ],
  ["a.php", "<?php\nclass A {\n  function b() {\n  }\n}\n", "2-5 A, 3-4 A.b"],
  [
    "a.cs",
    "class A\n{\n  [Fact]\n  public async Task<int> B()\n  {\n    return C();\n  }\n  public int D => 1;\n}\n",
    "1-9 A, 3-7 A.B, 8-8 A.D",
  ],
  ["a.kt", "data class A(\n  val b: Int,\n) {\n  fun <T> List<T>.c() =\n    1\n}\n", "1-6 A, 4-5 A.c"],
  [
    "a.swift",
    "extension A {\n  @MainActor\n  class func b() {\n  }\n  init?() {}\n}\n",
    "1-6 A, 2-4 A.b, 5-5 A.init",
  ],
  ["a.rb", "module A\n  def self.b?\n    <<~X\ndef no\n    X\n  rescue\n  end\nend\n", "1-8 A, 2-7 A.b?"],
  [
    "api.kt",
    'interface A {\n  @GET("b") fun b(id: Int)\n  @Tag(of(1))\n  @GET(at("c")) fun c(id: Int)\n}\n',
    "1-5 A, 2-2 A.b, 3-4 A.c",
  ],
  ["tuple.cs", "class A\n{\n  Task<(int, List<B>)> C()\n  {\n  }\n}\n", "1-6 A, 3-5 A.C"],
  ["shift.rb", "def a\n  list <<ITEM\nend\ndef b\nend\n", "1-3 a, 4-5 b"],
  ["a.md", "---\nx: 1\n---\n# A\n```\n# no\n```\n\nB\n--\ntext\n\n# C #\n", "4-11 A, 9-11 B, 13-13 C"],
];

describe("outlines", () => {
  it.each(SAMPLES)(
    "of %s have each definition's lines, however the file is saved",
    async (path, text, expected) => {
      const files = { [path]: text, [`windows/${path}`]: `\uFEFF${text.replaceAll("\n", "\r\n")}` };
      const { github } = setUp({ repo: { files } });
      for (const { definitions } of (await github.files.read({ paths: Object.keys(files), outline: true }))
        .files) {
        expect(definitions.map((one) => `${one.startLine}-${one.endLine} ${one.fullName}`).join(", ")).toBe(
          expected,
        );
      }
    },
  );

  // A hang fails by the test's own time limit.
  it.each([
    ["annotations.kt", `${"@a()".repeat(49)}x\nfun a() {}\n`, 1],
    ["generics.cs", `${"a<> ".repeat(49)};\nclass A\n`, 1],
    ["unclosed.rb", `def a\n${"<<A ".repeat(100_000)}\n${"=begin\n".repeat(100_000)}`, 1],
    ["spaces.c", `int a() {}${" ".repeat(400_000)}(${"{}".repeat(50_000)}`, 1],
    ["deep.cpp", `namespace ${"a".repeat(1500)}{`.repeat(300) + "enum b{};".repeat(20_000), 20_300],
  ])("of %s take no more time and memory than its size calls for", async (path, text, count) => {
    const { github } = setUp({ repo: { files: { [path]: text } } });
    const { files } = await github.files.read({ paths: [path], outline: true });
    expect(files[0].definitions.length).toBeGreaterThan(0);
    expect(files[0].definitions.length).toBeLessThanOrEqual(count);
    expect(files[0].definitions.every(({ fullName }) => fullName.length < 2500)).toBe(true);
  });

  it("say where they are unsure, or have none", async () => {
    const { tool } = setUp({
      repo: { files: { "a.ts": CLIENT, "b.py": "def b():\n  )(\n", "c.lua": "x\n" } },
    });
    expect(
      await outputOf(tool("files.read"), { paths: ["a.ts", "b.py", "c.lua"], outline: true, endLine: 13 }),
    ).toBe(
      [
        "## a.ts (outline of lines 1-13 of 18)\n4-11 class Client\n6  send\n7-9  send\n10  close\n13-15 function send",
        "## b.py (outline of 2 lines; ranges are approximate)\n1-2 function b",
        "## c.lua (1 line; no outline for this kind of file; read it by match or by lines)",
      ].join("\n"),
    );
  });

  it("do not count as having seen the file", async () => {
    const { tool, repo } = setUp({ repo: { files: { "a.ts": CLIENT } } });
    repo.addBranch("work");
    await outputOf(tool("files.read"), { paths: ["a.ts"], ref: "work", outline: true });
    const changes = [{ path: "a.ts", content: "new\n" }];
    expect((await tool("commits.create").call({ branch: "work", message: "Replace", changes })).success).toBe(
      false,
    );
    expect(repo.read("a.ts", "work")).toBe(CLIENT);
  });
});

describe("a symbol", () => {
  const files = { "a.ts": CLIENT, "b.lua": "x\n", "c/d.py": "def e(): 1\nf = 2\ndef e(): 3\n" };

  it.each([
    ["send", 13, 15],
    ["Client.send", 6, 9],
    ["Client#close()", 10, 10],
    ["close", 10, 10],
  ])("%s is read whole", async (symbol, startLine, endLine) => {
    const { github } = setUp({ repo: { files } });
    const text = `${CLIENT.split("\n")
      .slice(startLine - 1, endLine)
      .join("\n")}\n`;
    expect((await github.files.read({ paths: ["a.ts"], symbol })).files).toMatchObject([
      { startLine, endLine, text },
    ]);
  });

  it("is blamed by itself, in one request", async () => {
    const { github, repo, sandbox } = setUp({ repo: { files } });
    const first = repo.sha();
    const second = repo.commit("main", { "a.ts": CLIENT.replace("local = 1", "local = 2") });
    expect((await github.files.blame({ path: "a.ts", symbol: "send" })).ranges).toMatchObject([
      { startLine: 13, endLine: 13, sha: first },
      { startLine: 14, endLine: 14, sha: second },
      { startLine: 15, endLine: 15, sha: first },
    ]);
    expect(sandbox.requests).toHaveLength(1);
    expect((await failure(github.files.blame({ path: "a.ts", symbol: "nope" }))).code).toBe("not_found");
  });

  it("is blamed once where it holds its namesake, and within the lines that were asked for", async () => {
    const { github } = setUp({ repo: { files: { "A.java": "class A {\n  A() {\n  }\n}\n" } } });
    const blamed = async (lines) =>
      (await github.files.blame({ path: "A.java", symbol: "A", ...lines })).ranges;
    expect(await blamed()).toMatchObject([{ startLine: 1, endLine: 4 }]);
    expect(await blamed({ startLine: 3 })).toMatchObject([{ startLine: 3, endLine: 4 }]);
  });

  it("is given each time that it is defined", async () => {
    const { tool } = setUp({ repo: { files } });
    expect(await outputOf(tool("files.read"), { paths: ["c/d.py"], symbol: "e" })).toBe(
      "## c/d.py (2 definitions in 3 lines)\n1 def e(): 1\n--\n3 def e(): 3",
    );
  });

  it.each([
    [{ paths: ["a.ts"], symbol: "clos" }, 'no definition named "clos" among "Client.close", "Client"'],
    [{ paths: ["b.lua"], symbol: "x" }, "no outline for this kind of file"],
    [{ paths: ["c"], symbol: "x" }, "symbol: looks only inside files"],
    [{ paths: ["a.ts"], symbol: "x", outline: true }, "outline: cannot go with symbol"],
  ])("in %o is refused", async (input, message) => {
    const { github } = setUp({ repo: { files } });
    expect((await failure(github.files.read(input))).message).toContain(message);
  });
});

describe("a path from a model", () => {
  const files = { "src/client.ts": "1\n2\n3\n4\n", "src/b.ts": "a\nb\n", "at:2": "whole\n" };

  it.each([
    [["src/client.ts:2-3", "src/b.ts:2", "src/client.ts:4-"]],
    [["src/client.ts#L2-L3", "https://github.com/acme/app/blob/main/src/b.ts#L2", "src/client.ts:L4-L9"]],
  ])("can have lines of its own: %o", async (paths) => {
    const { tool, sandbox } = setUp({ repo: { files } });
    expect(await outputOf(tool("files.read"), { paths })).toBe(
      "## src/client.ts (lines 2-3 of 4)\n2 2\n3 3\n## src/b.ts (lines 2-2 of 2)\n2 b\n## src/client.ts (lines 4-4 of 4)\n4 4",
    );
    expect(sandbox.requests).toHaveLength(1);
  });

  it("can still name a file that ends so", async () => {
    const { tool } = setUp({ repo: { files } });
    expect(await outputOf(tool("files.read"), { paths: ["at:2"] })).toBe("## at:2 (1 line)\n1 whole");
  });

  it.each(["src/cleint.ts", "SRC/Client.ts", "src/client.js", "lib/client.ts", "client.ts", "src/client"])(
    "%s gets the nearest name",
    async (path) => {
      const { tool } = setUp({ repo: { files } });
      expect((await tool("files.read").call({ paths: [path] })).output).toContain(
        'Did you mean "src/client.ts"?',
      );
      expect(await outputOf(tool("files.read"), { paths: [path, "src/b.ts", "src/other.ts"] })).toMatch(
        /did you mean src\/client.ts\?\)\n.*other.ts \(not found\)$/s,
      );
    },
  );

  const editing = (change) => ({ branch: "main", message: "M", changes: [change] });
  const EDIT = editing({ path: "src/cleint.ts", edits: [{ old: "1", new: "0" }] });

  it.each([
    ["files.blame", { path: "src/cleint.ts" }, "src/client.ts"],
    ["files.history", { path: "src/cleint.ts" }, "src/client.ts"],
    ["files.tree", { path: "Src" }, "src"],
    ["commits.list", { path: "src/cleint.ts" }, "src/client.ts"],
    ["commits.create", EDIT, "src/client.ts"],
    ["commits.create", editing({ path: "c.ts", moveFrom: "client.ts" }), "src/client.ts"],
  ])("gets the nearest name from %s too (%#)", async (name, input, nearest) => {
    const { tool } = setUp({ repo: { files } });
    expect((await tool(name).call(input)).output).toContain(`Did you mean "${nearest}"?`);
  });

  it("gets no name from a repository that the policy lets it write but not read", async () => {
    const policy = { deny: [{ action: "git.read", org: "acme", repo: "app", contents: "*" }] };
    const { tool } = setUp({ repo: { files }, policy });
    const { output } = await tool("commits.create").call(editing({ path: "src/cleint.ts", delete: true }));
    expect(output).toMatch(/^Error(?!.*client)/s);
  });
});

describe("a glob in a tree that GitHub truncates", () => {
  it("is answered in one call, from only the folders that it can fit", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 330 }, (_, index) => [`p${index % 110}/${index}`, ""]),
    );
    const { tool, repo, sandbox } = setUp({ repo: { files } });
    repo.world.caps.treeEntries = 200;
    expect(await outputOf(tool("files.tree"), { glob: "p7/1*" })).toBe("/p7/: 117");
    expect(sandbox.requests).toHaveLength(3);
    expect(await outputOf(tool("files.tree"), { glob: "*.nothing" })).toBe("No entries.");
  });
});
