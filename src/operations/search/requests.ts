import type { Reader } from "../../core/api.js";
import { invalidInput } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Context } from "../../define/operation.js";
import type { TypedPermission } from "../../permissions/language.js";
import type { Kind } from "../items/item.js";
import { type ReadQuery, readQuery, termsOf } from "./query.js";

/** One query to send. */
export interface SearchRequest {
  q: string;
  isAdvanced: boolean;
  /** All that it can match may be shown, so GitHub's count gives nothing away. */
  isExact: boolean;
}

/** GitHub's limit on `AND`, `OR` and `NOT` in a query. */
const MAX_OPERATORS = 5;
/** Where scopes need no operator between them, only the length of the URL limits them. */
const MAX_LISTED_SCOPES = 20;
/** For each kind. Search has a quota of 30 requests a minute, and code search of 10. */
const MAX_QUERIES = 3;

/** Enterprise Server has advanced search from 3.18. It is asked only if the two would read the query differently. */
async function usesAdvancedSearch(api: Reader, query: ReadQuery): Promise<boolean> {
  if (api.host.kind !== "enterprise-server") return true;
  if (!query.hasOr && !query.text.includes("(")) return false;
  const meta = await api.get<{ installed_version?: string }>(route`/meta`);
  const [major = 0, minor = 0] = (meta.installed_version ?? "").split(".").map(Number);
  return major > 3 || (major === 3 && minor >= 18);
}

/** The qualifiers that find all of these places, widened to their owners if need be. `user:` finds organizations too. */
function qualifiersFor(places: readonly TypedPermission[], byOwner: boolean): string[] {
  if (places.some(({ org }) => org === "*")) return [];
  const isWide = ({ repo }: TypedPermission): boolean => byOwner || repo.endsWith("*");
  const owners = new Set(places.filter(isWide).map(({ org }) => org));
  return [
    ...[...owners].map((owner) => `user:${owner}`),
    ...places.filter(({ org }) => !owners.has(org)).map(({ org, repo }) => `repo:${org}/${repo}`),
  ];
}

function requestsFor(
  context: Context,
  places: readonly TypedPermission[],
  { terms, kind, isAdvanced }: { terms: string; kind?: Kind; isAdvanced: boolean },
): SearchRequest[] {
  const size = isAdvanced ? Math.max(1, MAX_OPERATORS + 1 - readQuery(terms).operators) : MAX_LISTED_SCOPES;
  const byOwner = qualifiersFor(places, false).length > size * MAX_QUERIES;
  const qualifiers = qualifiersFor(places, byOwner);
  if (qualifiers.length > size * MAX_QUERIES) {
    throw invalidInput(
      `query: it spans ${qualifiers.length} owners, too many for one search; name a repo or an owner.`,
    );
  }
  const isSpelledExactly = ({ org, repo }: TypedPermission): boolean =>
    repo === "*" || (org !== "*" && !byOwner && !repo.endsWith("*"));
  const isExact = places.every((place) => isSpelledExactly(place) && !context.isPartlyHidden(place));

  return Array.from({ length: Math.ceil(qualifiers.length / size) || 1 }, (_, index) => {
    const batch = qualifiers.slice(index * size, (index + 1) * size);
    // Advanced search joins repeated scopes with AND, and lets a bare OR escape them.
    const scope = isAdvanced && batch.length > 1 ? `(${batch.join(" OR ")})` : batch.join(" ");
    const parts = [scope, kind && `is:${kind}`, isAdvanced && terms ? `( ${terms} )` : terms];
    return { q: parts.filter(Boolean).join(" "), isAdvanced, isExact };
  });
}

/** The queries that together cover what the policy lets this call read: usually one, and one for each kind of item. */
export async function planRequests(
  context: Context,
  text: string,
  findsItems: boolean,
): Promise<SearchRequest[]> {
  const query = readQuery(text);
  const isAdvanced = findsItems && (await usesAdvancedSearch(context.api, query));
  const terms = termsOf(query, findsItems, isAdvanced);
  if (!findsItems) return requestsFor(context, context.authorized, { terms, isAdvanced });
  return (["issue", "pr"] as const).flatMap((kind) => {
    const places = context.authorized.filter((place) => place[kind] !== undefined);
    return places.length > 0 ? requestsFor(context, places, { terms, kind, isAdvanced }) : [];
  });
}
