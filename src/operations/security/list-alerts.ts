import * as z from "zod";
import { GitHubError, hasCode, reword } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Chunk, Page } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { inRepo, optional, paged } from "../../define/fields.js";
import { DEFAULT_LIMIT, itemView, restChunks, type Table, table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { needFor } from "../../permissions/needs.js";
import type { TypedPermission } from "../../permissions/types.js";
import { line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { LIMITED_BY_POLICY } from "../common/across-repos.js";
import { facts } from "../common/format.js";
import {
  ALERT_TOKEN_SCOPES,
  alertKind,
  type RawAlert,
  SCANNERS,
  SEVERITIES,
  toAlertSummary,
  whereabouts,
} from "./scanners.js";
import type { AlertKind, AlertSeverity, AlertSummary } from "./types.js";

interface Filter {
  kind?: AlertKind;
  state?: "open" | "closed" | "all";
  minSeverity?: AlertSeverity;
}

/** One of GitHub's lists. */
interface Listing {
  kind: AlertKind;
  secretTypes?: string;
}

/** GitHub lists secrets that belong to no provider only when their types are named. */
const GENERIC_SECRETS = [
  "password",
  ...["ec", "generic", "openssh", "pgp", "rsa"].map((name) => `${name}_private_key`),
  ...["basic", "bearer"].map((name) => `http_${name}_authentication_header`),
  ...["mongodb", "mysql", "postgres"].map((name) => `${name}_connection_string`),
].join(",");

const LISTINGS: readonly Listing[] = [
  { kind: "secret" },
  { kind: "secret", secretTypes: GENERIC_SECRETS },
  { kind: "code" },
  { kind: "dependabot" },
];

function matches({ state = "open", minSeverity }: Filter, alert: AlertSummary): boolean {
  const isGrave =
    !minSeverity ||
    alert.kind === "secret" ||
    SEVERITIES.slice(0, SEVERITIES.indexOf(minSeverity) + 1).includes(alert.severity as AlertSeverity);
  return isGrave && (state === "all" || (alert.state === "open") === (state === "open"));
}

/** A page of one list, or why it cannot be had. */
async function readPage(
  { api, repo }: Context,
  { kind, secretTypes }: Listing,
  filter: Filter,
  from: string | undefined,
): Promise<Chunk<AlertSummary> | GitHubError> {
  const { slug, query, name, advice } = SCANNERS[kind];
  // Each scanner has its own words for being closed, so those are picked out here.
  const state = (filter.state ?? "open") === "open" ? "open" : undefined;
  const options = { from, query: { ...query, state, secret_type: secretTypes }, shape: ["number"] } as const;
  const pages = restChunks(api, route`/repos/${repo}/${slug}/alerts`, options, (page: RawAlert[]) =>
    page.map((raw) => toAlertSummary(kind, raw)).filter((alert) => matches(filter, alert)),
  );
  try {
    return (await pages.next()).value;
  } catch (error) {
    if (from || !hasCode(error, "forbidden", "not_found", "unprocessable")) throw error;
    const reason = error.message.replace(/^GitHub answered (\d+) to GET [^\s:]+(.*?)\.(?: .*|$)/s, "$1$2");
    return reword(error, `${name} could not be read (${reason}). ${advice}`);
  }
}

/**
 * What comes next of the lists, read one after another. Their first pages are asked for together.
 * @param position The number of a list and, after a colon, its own name for a page.
 * @param gaps Gains the reason for each scanner that cannot be read.
 */
async function readRound(
  context: Context,
  { listings, filter, gaps }: { listings: readonly Listing[]; filter: Filter; gaps: Map<string, string> },
  position: string,
): Promise<Chunk<AlertSummary>> {
  const first = Number.parseInt(position, 10);
  const from = position.slice(position.indexOf(":") + 1) || undefined;
  const some = listings.slice(first, from ? first + 1 : undefined);
  const answers = await Promise.all(some.map((listing) => readPage(context, listing, filter, from)));
  const pages = answers.map((answer, index): Chunk<AlertSummary> => {
    if (!(answer instanceof GitHubError)) return answer;
    const { kind } = some[index] as Listing;
    if (!gaps.has(kind)) gaps.set(kind, answer.message);
    return { items: [] };
  });
  const incomplete = [...gaps.values()].join("\n") || undefined;
  const refusals = answers.filter((answer) => answer instanceof GitHubError);
  // No scanner answered, which must not pass for a clean repository.
  if (refusals[0] && refusals.length === listings.length) throw reword(refusals[0], incomplete ?? "");
  const cut = pages.findIndex((page) => page.next);
  const following = first + pages.length;
  const rest = following < listings.length ? `${following}:` : undefined;
  return {
    items: (cut < 0 ? pages : pages.slice(0, cut + 1)).flatMap((page) => page.items),
    next: cut < 0 ? rest : `${first + cut}:${pages[cut]?.next}`,
    incomplete,
  };
}

async function* chunks(filter: Filter, context: Context, start = "0:"): AsyncGenerator<Chunk<AlertSummary>> {
  const needOf = (kind: AlertKind): TypedPermission => needFor("alert.read alert", context.repo, [kind]);
  const asked = LISTINGS.filter(({ kind }) => kind === (filter.kind ?? kind));
  const listings = asked.filter(({ kind }) => !context.isPartlyHidden(needOf(kind)));
  const gaps = new Map<string, string>();
  if (listings.length < asked.length) gaps.set("policy", LIMITED_BY_POLICY);
  for (let position: string | undefined = start; position; ) {
    const round: Chunk<AlertSummary> = await readRound(context, { listings, filter, gaps }, position);
    yield { ...round, items: round.items.filter(({ kind }) => context.admit(needOf(kind), true)) };
    position = round.next;
  }
}

const ROWS: Table<AlertSummary> = {
  columns: ["alert", "severity", "title", "where"],
  cells: (alert) => [
    facts(`${alert.kind} ${alert.number}`, alert.state !== "open" && alert.state),
    alert.severity,
    alert.title,
    whereabouts(alert),
  ],
};

export const listAlerts = defineRead({
  description: "List secret scanning, code scanning and Dependabot alerts.",
  brief: "",
  details:
    "They come in that order, and never hold the secret. Code scanning covers the default branch. A scanner that is off, or closed to the token, is named in `incomplete`; if none answers, the call fails.",
  inCore: false,
  input: () =>
    z.strictObject({
      ...inRepo(),
      kind: optional(alertKind(), "Only this scanner's."),
      state: optional(z.enum(["open", "closed", "all"]), "Default `open`."),
      minSeverity: optional(z.enum(SEVERITIES), "Leaves out lesser ones. Secrets are always included."),
      ...paged(),
    }),
  tokenScopes: ALERT_TOKEN_SCOPES,
  permissions: { "alert.read alert": ({ kind }) => kind ?? "*" },
  filters: true,

  read: (input, context): Promise<Page<AlertSummary>> =>
    context.take({
      limit: input.limit ?? DEFAULT_LIMIT,
      reserve: 100,
      view: (alert) => itemView(ROWS, alert),
      chunks: (from) => chunks(input, context, from),
    }),
  render: ({ items, next, incomplete }) => [
    items.length === 0 && line`No alerts${next ? " on this page" : incomplete && " in what could be read"}.`,
    table(ROWS, items),
    notice(incomplete),
  ],
});
