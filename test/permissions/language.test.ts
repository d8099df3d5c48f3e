import fc from "fast-check";
import { formatPermission, GitHubError, parsePermission } from "hubkeep";
import { describe, expect, it } from "vitest";

const R = '"org": "acme", "repo": "app"';

describe("the permission language", () => {
  it.each([
    `gh.read({${R}})`,
    `gh.update({${R}, "pr": "7"})`,
    `gh.create({${R}, "release": "v1.*"})`,
    `git.read({${R}, "contents": "*"})`,
    `git.create({${R}, "branch": "agent/Fix(\\"#1\\")"})`,
    `workflow.dispatch({${R}, "path": "ci.yml", "ref": "main"})`,
    'gh.read({"org": "*", "repo": "app-*", "issue": "*"})',
  ])("keeps %s as it is", (text) => {
    expect(formatPermission(parsePermission(text))).toBe(text);
  });

  it.each([
    [' GH.Update( {"pr":7,\n"repo":"App.git","org":"ACME"} ) ', `gh.update({${R}, "pr": "7"})`],
    [{ action: "gh.merge", org: "acme", repo: "app", pr: "#007" }, `gh.merge({${R}, "pr": "7"})`],
    [`git.update({${R}, "branch": "refs/heads/Main"})`, `git.update({${R}, "branch": "Main"})`],
    [
      `workflow.dispatch({${R}, "ref": "refs/tags/v1", "path": ".github/workflows/ci.yml"})`,
      `workflow.dispatch({${R}, "path": "ci.yml", "ref": "v1"})`,
    ],
  ])("gives %j its canonical spelling", (permission, canonical) => {
    expect(formatPermission(permission)).toBe(canonical);
  });

  it.each([
    ["gh.read", "invalid_input", "Write it like"],
    ["gh.read({org: 'acme'})", "invalid_input", "not JSON"],
    ['gh.read({"org": "acme", "pr": "7"})', "invalid_input", '"repo" must be'],
    ['gh.read({"org": "acme", "repo": "acme/app"})', "invalid_input", "without its owner"],
    [`gh.read({${R}, "pull": "7"})`, "invalid_input", '"pull" is not a key'],
    [`gh.read({${R}, "pr": ""})`, "invalid_input", '"pr" must be'],
    [`gh.read({${R}, "pr": "7*"})`, "invalid_input", '"pr" must be'],
    [`gh.update({${R}, "pr": "7", "pr": "*"})`, "invalid_input", "twice"],
    [`gh.create({${R}, "issue": "7"})`, "invalid_input", 'must be "*"'],
    [`git.read({${R}, "contents": "src/*"})`, "invalid_input", "cannot be limited"],
    [`git.update({${R}, "branch": "*/fix"})`, "invalid_input", '"branch" must be'],
    [`workflow.read({${R}, "path": "ci.yml", "ref": "*"})`, "invalid_input", "cannot be narrowed"],
    [`workflow.dispatch({${R}, "path": "CI", "ref": "main"})`, "invalid_input", "display name"],
    [`gh.delete({${R}, "issue": "7"})`, "unsupported", "tell the user"],
    [`gh.merge({${R}, "issue": "7"})`, "unsupported", "it takes pr"],
    [`gh.read({${R}, "issue": "7", "pr": "7"})`, "unsupported", "issue and pr"],
    [`constructor({${R}})`, "unsupported", "tell the user"],
  ])("explains what is wrong with %s", (text, code, words) => {
    expect(() => parsePermission(text)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(words) }),
    );
  });

  it("either refuses a mangled permission or reads it the same way twice", () => {
    const valid = `git.update({${R}, "branch": "agent/*"})`;
    const inserted = fc.oneof(
      fc.string({ unit: "binary", maxLength: 3 }),
      fc.constantFrom("refs/heads/", ".git", "/", "*"),
    );
    fc.assert(
      fc.property(fc.nat(valid.length), fc.nat(7), inserted, (at, removed, text) => {
        let canonical: string;
        try {
          canonical = formatPermission(valid.slice(0, at) + text + valid.slice(at + removed));
        } catch (error) {
          return error instanceof GitHubError;
        }
        return formatPermission(canonical) === canonical;
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});
