import { isRecord } from "../core/values.js";

/** What a GraphQL document touches, as far as can be told without GitHub's schema. */
interface GraphqlReach {
  /** The top-level fields, such as `repository` or `addComment`. A fragment spread there is given as `...`. */
  roots: string[];
  /** The fields that lead to repositories which it does not name. */
  strays: string[];
  /** Each repository that it names, as `owner/name`. A part that cannot be worked out is `?`. */
  repos: string[];
  /** Each organisation that it starts from. */
  orgs: string[];
  /** The values of arguments and variables that are called `id`, `ids`, `…Id` or `…Ids`. */
  ids: string[];
}

const TOKENS = /"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|#.*|\.\.\.|[$@]?\w+|[{}()[\]:=]/g;
const ID_NAME = /^ids?$|Ids?$/;
/** GraphQL's wrappers around a list's items, which are skipped when looking for a field's owner. */
const WRAPPERS = ["nodes", "edges", "node"];
/** Fields that lead from a repository, or from a person, to any number of other repositories. */
const LEADS_ELSEWHERE =
  /repositories|^(?:search|gists?|forks|templateRepository|contributionsCollection|(?:issue|gist)Comments|pinn(?:ed|able)Items|itemShowcase|repositoryDiscussion\w*|watching|organizations|lists)$/i;
/** Fields that stay in one repository when asked of it, but reach every repository when asked of a person. */
const ALSO_OF_PEOPLE = ["issues", "pullRequests", "commitComments", "packages"];

/** @param parents The fields and types around it, outermost first. */
function leadsElsewhere(field: string, parents: readonly string[]): boolean {
  const owners = parents.filter((parent) => !WRAPPERS.includes(parent));
  const owner = owners.at(-1) ?? "";
  // The organisation is among the places that the document names.
  if (owners.length === 1 && owner === "organization" && field === "repositories") return false;
  if (owner === "viewer") return !["login", "id", "name"].includes(field);
  if (field === "parent") return /repositor(?:y|ies)$/i.test(owner);
  if (ALSO_OF_PEOPLE.includes(field)) return !/^(?:repositor(?:y|ies)|milestones?|labels?)$/i.test(owner);
  return LEADS_ELSEWHERE.test(field);
}

/** Reads argument lists, with each variable replaced by its value. */
class Arguments {
  constructor(
    private readonly tokens: string[],
    private readonly variables: Record<string, unknown>,
    public at: number,
  ) {}

  /** From an opening bracket to `closer`. */
  members(closer: string): Record<string, unknown> {
    const members: Record<string, unknown> = {};
    for (this.at++; this.at < this.tokens.length && this.tokens[this.at] !== closer; ) {
      const name = this.tokens[this.at] as string;
      this.at += 2;
      members[name] = this.value();
    }
    this.at++;
    return members;
  }

  private value(): unknown {
    const token = this.tokens[this.at] ?? "";
    if (token === "{") return this.members("}");
    this.at++;
    if (token.startsWith("$")) return this.variables[token.slice(1)] ?? this.defaultOf(token);
    if (token !== "[") return token.replace(/^"+|"+$/g, "");
    const items: unknown[] = [];
    while (this.at < this.tokens.length && this.tokens[this.at] !== "]") items.push(this.value());
    this.at++;
    return items;
  }

  /** A variable that was not given may have a default in the document, which is not read. */
  private defaultOf(variable: string): string | undefined {
    const declared = this.tokens.indexOf(variable);
    const after = this.tokens.slice(declared + 1).find((token) => /^[$=)]/.test(token));
    return after === "=" ? "?" : undefined;
  }
}

function collect(value: unknown, name: string, reach: GraphqlReach): void {
  if (Array.isArray(value)) for (const item of value) collect(item, name, reach);
  else if (isRecord(value)) for (const [key, member] of Object.entries(value)) collect(member, key, reach);
  else if (value === undefined || value === null) return;
  else if (name === "repositoryNameWithOwner") reach.repos.push(String(value));
  else if (ID_NAME.test(name) && name !== "clientMutationId") reach.ids.push(String(value));
}

export function reachOf(document: string, variables: object): GraphqlReach {
  const tokens = (document.match(TOKENS) ?? []).filter((token) => !token.startsWith("#"));
  const reach: GraphqlReach = { roots: [], strays: [], repos: [], orgs: [], ids: [] };
  const parents: string[] = [];
  let lastName = "";
  let isFragment = false;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as string;
    if (token === "{") parents.push(parents.length > 0 || isFragment ? lastName : "");
    else if (token === "}") {
      parents.pop();
      if (parents.length === 0) isFragment = false;
    } else if (parents.length === 0) {
      if (tokens[at - 1] === "on") lastName = token;
      isFragment ||= token === "fragment" && (at === 0 || tokens[at - 1] === "}");
      // The declarations of variables.
      if (token === "(") at = Math.max(tokens.indexOf(")", at), at);
    } else if (token === "(") {
      const reader = new Arguments(tokens, variables as Record<string, unknown>, at);
      const given = reader.members(")");
      if (tokens[at - 1] === "repository") reach.repos.push(`${given.owner ?? "?"}/${given.name ?? "?"}`);
      if (tokens[at - 1] === "organization") reach.orgs.push(String(given.login ?? "?"));
      collect(given, "", reach);
      at = reader.at - 1;
    } else if (token !== ":" && tokens[at + 1] !== ":" && !token.startsWith("@")) {
      lastName = token;
      if (leadsElsewhere(token, parents.filter(Boolean))) reach.strays.push(token);
      if (parents.length === 1 && !isFragment) reach.roots.push(token);
    }
  }
  return reach;
}
