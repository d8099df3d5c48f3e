import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  isDoubtful,
  readSearchQuery,
  scopesAskedFor,
  withoutQualifiers,
} from "../../src/permissions/search-scope.js";

const asked = (query) =>
  scopesAskedFor(readSearchQuery(query)).map((scope) => scope && `${scope.owner}/${scope.name}`);
const stripped = (query) => withoutQualifiers(query, readSearchQuery(query).scopes);

describe("readSearchQuery", () => {
  it.each([
    ["crash repo:acme/app", ["acme/app"]],
    ['REPO:"acme/app" Org:one user:two owner:three', ["acme/app", "one/*", "two/*", "three/*"]],
    ['repo:a/b,"c/d"', ["a/b", "c/d"]],
    ["x(repo:a/b OR\norg:c)", ["a/b", "c/*"]],
    ['"see repo:a/b" label:"repo:c/d" myrepo:e/f', []],
    ["-repo:a/b NOT org:c NOT (x OR (user:d)) org:e", ["e/*"]],
    ["user:@me repo:app repo: repo:a/..", [undefined, undefined, undefined, undefined]],
  ])("finds the scopes of %j", (query, scopes) => expect(asked(query)).toEqual(scopes));

  it.each([
    ["a OR b", true],
    ["(a OR b) c", true],
    ["(a)OR(b)", true],
    ['"a OR b" ORM', false],
  ])("finds the OR of %j", (query, hasOr) => expect(readSearchQuery(query)).toMatchObject({ hasOr }));

  it("finds kinds, and no other use of is: or type:", () => {
    const { kinds } = readSearchQuery('is:open IS:PR -type:issue type:Bug is:"pull-request" "is:issue"');
    expect(kinds.map((one) => [one.kinds, one.negated])).toEqual([
      [["pr"], false],
      [["issue"], true],
      [["pr"], false],
    ]);
  });

  it("doubts only what GitHub could read in two ways", () => {
    const doubtful = ['"a', "a) OR (b", "(a", '"a \\" repo:b/c"', "NOT repo:a/b", "-(is:pr)"];
    expect(doubtful.filter((query) => !isDoubtful(readSearchQuery(query)))).toEqual([]);
    expect(isDoubtful(readSearchQuery('(a OR "b)") NOT c -repo:a/b'))).toBe(false);
  });
});

describe("withoutQualifiers", () => {
  it.each([
    ["main() repo:a/b c++", "main() c++"],
    ["repo:a/b AND x AND org:c", "x"],
    ["x OR repo:a/b y", "x OR y"],
    ["(repo:a/b OR (repo:c/d)) AND x", "x"],
    ["x AND repo:a/b OR y", "x OR y"],
    ['(x repo:a/b) "two  spaces"', '(x ) "two  spaces"'],
  ])("tidies %j", (query, rest) => expect(stripped(query)).toBe(rest));

  it("leaves no scope behind, and unpairs nothing", () => {
    const part = fc.constantFrom(
      "repo:a/b",
      "org:",
      "re",
      "po:c/d",
      "OR",
      "AND",
      "(",
      ")",
      '"',
      " ",
      " ",
      "x",
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
        const query = parts.join("");
        const { hasUnpairedParenthesis } = readSearchQuery(query);
        expect(readSearchQuery(stripped(query))).toMatchObject({ scopes: [], hasUnpairedParenthesis });
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
