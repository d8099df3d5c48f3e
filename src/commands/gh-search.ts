import { quoted } from "../core/errors.js";
import { isOwner, parseRepo } from "../core/names.js";
import type { TypedPermission } from "../permissions/language.js";
import { needs, type Scope } from "../permissions/needs.js";
import { isDoubtful, readSearchQuery, scopesAskedFor } from "../permissions/search-scope.js";
import type { Arguments } from "./flags.js";
import { FORMAT } from "./gh-flags.js";
import { checkDefaultHost } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Subcommand, Subcommands } from "./types.js";

const NOT_IN_QUERY = new Set(["json", "jq", "template", "search", "repo", "owner"]);
const OPERATOR = /(?:^|[\s()])(?:OR|NOT|-)(?=$|[\s()])/;

type Kind = "issue" | "pr";

interface Reach {
  scopes: Scope[];
  kinds: Kind[];
}

/**
 * Where a query looks beside the scope that gh adds to it. Versions of gh quote, group and order
 * the parts differently, so each part must be harmless alone, and qualifiers count even inside quotes.
 */
function reachOf(given: Arguments, keywords: string[]): Reach {
  const filters = given.flags.filter(({ name }) => !NOT_IN_QUERY.has(name)).map(({ value }) => value);
  const queries = [...keywords, ...filters].flatMap((part, index) => {
    const query = readSearchQuery(part);
    // gh quotes a filter's value that has spaces, such as the label "DO NOT MERGE".
    const bare = index < keywords.length ? part.replace(/"[^"]*"| - /g, " x ") : part.replaceAll(" ", "x");
    const hasOperator = OPERATOR.test(bare);
    if (
      hasOperator ||
      isDoubtful(query) ||
      part.includes("\\") ||
      query.scopes.some(({ negated }) => negated)
    ) {
      throw unsupported(
        `The search text ${quoted(part)}`,
        "It could escape the search's scope. Leave out OR, NOT, backslashes, excluded repositories, and unpaired quotes or parentheses.",
      );
    }
    return [query, readSearchQuery(part.replace(/[",]/g, " ").replace(/: +/g, ":"))];
  });
  return {
    scopes: queries.flatMap(scopesAskedFor).map(plainly),
    kinds: queries
      .flatMap(({ kinds }) => kinds)
      .flatMap(({ kinds, negated }) =>
        negated ? kinds.map((kind) => (kind === "pr" ? "issue" : "pr")) : kinds,
      ),
  };
}

function plainly(scope: Scope | undefined): Scope {
  if (scope) return scope;
  throw unsupported("A search scope that is not a plain name", "Write owner/name, or an owner's login.");
}

export function ownerScope(owner: string): Scope {
  return plainly(isOwner(owner) ? { owner, name: "*" } : undefined);
}

function readsOf(kinds: Kind[], scopes: Scope[]): TypedPermission[] {
  const distinct = [...new Set(kinds)];
  return scopes.flatMap((scope) => distinct.map((kind) => needs[kind]("read", scope, "*")));
}

/** `gh issue list` and `gh pr list` become a search when they are given a query or a filter. */
export function listNeeds(kind: Kind, repo: Scope, given: Arguments): TypedPermission[] {
  const { scopes, kinds } = reachOf(given, given.all("search"));
  return readsOf([kind, ...kinds], [repo, ...scopes]);
}

function search(flags: string, needsOf: (reach: Reach, given: Arguments) => TypedPermission[]): Subcommand {
  return {
    kind: "read",
    flags: `${FORMAT} L|limit= owner= ${flags}`,
    effect(given, setting) {
      const named = [
        ...given.listed("repo").map(parseRepo).map(plainly),
        ...given.listed("owner").map(ownerScope),
      ];
      if (named.length === 0) throw unsupported("A search without -R or --owner", "Add one.");
      checkDefaultHost(setting);
      const { scopes, kinds } = reachOf(given, given.operands);
      return { needs: needsOf({ scopes: [...named, ...scopes], kinds }, given) };
    },
  };
}

const SORTED = "order= sort= visibility=";
const ITEMS = `R|repo= ${SORTED} app= archived assignee= author= closed= commenter= comments= created=
  interactions= involves= label= language= locked match= mentions= milestone= no-assignee no-label no-milestone
  no-project project= reactions= state= team-mentions= updated=`;

const contents = ({ scopes }: Reach): TypedPermission[] => scopes.map(needs.contents);

export const SEARCHES: Subcommands = {
  "search code": search("R|repo= extension= filename= language= match= size=", contents),
  "search commits": search(
    `R|repo= ${SORTED} author= author-date= author-email= author-name= committer= committer-date=
      committer-email= committer-name= hash= merge parent= tree=`,
    contents,
  ),
  "search issues": search(`${ITEMS} include-prs search-type=`, ({ scopes, kinds }, given) =>
    readsOf(given.isOn("include-prs") ? ["issue", "pr"] : ["issue", ...kinds], scopes),
  ),
  "search prs": search(
    `${ITEMS} B|base= checks= draft H|head= merged merged-at= review= review-requested= reviewed-by=`,
    ({ scopes, kinds }) => readsOf(["pr", ...kinds], scopes),
  ),
  "search repos": search(
    `${SORTED} archived created= followers= forks= good-first-issues= help-wanted-issues= include-forks=
      language= license= match= number-topics= size= stars= topic= updated=`,
    ({ scopes }) => scopes.map(needs.metadata),
  ),
};
