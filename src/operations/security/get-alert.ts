import * as z from "zod";
import { route } from "../../core/route.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, inRepo, itemNumber } from "../../define/fields.js";
import type { Source } from "../../define/operation.js";
import { identifier, joined, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { advising } from "../common/advice.js";
import { day, facts, shortSha } from "../common/format.js";
import {
  ALERT_TOKEN_SCOPES,
  alertKind,
  type RawAlert,
  SCANNERS,
  toAlertSummary,
  whereabouts,
} from "./scanners.js";
import type { Alert } from "./types.js";

interface RawLocation {
  type: string;
  details: { path?: string; start_line?: number; commit_sha?: string } & Record<string, unknown>;
}

/** Outside a commit, GitHub gives one address, under a name such as `issue_body_url`. */
function describe({ type, details }: RawLocation): string {
  const { path, start_line, commit_sha } = details;
  if (!path || !commit_sha) return String(details.html_url ?? details[`${type}_url`] ?? type);
  return `${type === "commit" ? "" : "wiki "}${path}:${start_line} at ${shortSha(commit_sha)}`;
}

async function readLocations(
  { api, repo }: Source,
  number: number,
): Promise<Pick<Alert, "locations" | "incomplete">> {
  const path = route`/repos/${repo}/secret-scanning/alerts/${number}/locations`;
  for await (const { body, next } of api.pages<RawLocation[]>(path, { shape: ["details"] }))
    return {
      locations: body.map(describe),
      ...(next && { incomplete: "It is in more places, which its page on GitHub lists." }),
    };
  return {};
}

export const getAlert = defineRead({
  description: "Read one security alert.",
  brief: "",
  details: "For a secret it gives the type and the places, never the secret itself.",
  inCore: false,
  input: () =>
    z.strictObject({
      ...inRepo(),
      kind: documented(alertKind(), "Its scanner, since each numbers its own alerts."),
      number: documented(itemNumber(), "The alert's number."),
      ...continued(),
    }),
  tokenScopes: ALERT_TOKEN_SCOPES,
  permissions: { "alert.read alert": ({ kind }) => kind },

  async read({ kind, number }, context): Promise<Alert> {
    const { slug, query, name, advice, detail } = SCANNERS[kind];
    const path = route`/repos/${context.repo}/${slug}/alerts/${number}`;
    const [raw, places] = await Promise.all([
      context.api.get<RawAlert>(path, { query, shape: "number" }),
      kind === "secret" ? readLocations(context, number) : {},
    ]).catch(advising(`${name}: ${advice}`, "forbidden", "not_found"));
    return { ...toAlertSummary(kind, raw), ...detail(raw), ...places };
  },
  render: (alert) => [
    line`${alert.kind} ${alert.number}: ${alert.title}`,
    facts(
      line`${alert.state}${alert.reason && ` (${alert.reason})`}`,
      alert.severity,
      `since ${day(alert.createdAt)}`,
      joined(alert.identifiers, ", "),
      whereabouts(alert),
      alert.affected && line`affects ${alert.affected}`,
    ),
    alert.locations && line`Found in:\n${joined(alert.locations.map(identifier), "\n")}`,
    alert.description,
    notice(alert.incomplete),
  ],
});
