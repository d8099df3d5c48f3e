import {
  type Context,
  notAccessible,
  notFound,
  type Reply,
  type Routes,
  refuse,
  requireCredential,
} from "../http/context.js";
import { paged } from "../http/paging.js";
import { alertShape, secretLocation } from "../shapes/alerts.js";
import type { Alert, Scanner } from "../state/alerts.js";

const GENERIC = /^password$|_private_key$|_authentication_header$|_connection_string$/;

const WHEN_OFF: Record<Scanner, [status: number, message: string]> = {
  dependabot: [403, "Dependabot alerts are disabled for this repository."],
  code: [404, "no analysis found"],
  secret: [404, "Secret scanning is disabled on this repository."],
};

/** The newest first. */
function alertsOf(context: Context, kind: Scanner): Alert[] {
  const { repo } = context;
  const credential = requireCredential(context);
  if (kind === "secret" && credential.user === "github-actions[bot]")
    notAccessible(context, "secret_scanning_alerts=read");
  if (!repo.scanners.includes(kind)) refuse(...WHEN_OFF[kind]);
  return repo.alerts.filter((alert) => alert.kind === kind).reverse();
}

function alertAt(context: Context, kind: Scanner): Alert {
  return (
    alertsOf(context, kind).find(({ number }) => number === Number(context.param("alert_number"))) ??
    notFound()
  );
}

/** Secrets of no provider are listed only when their type is named. */
function matching(context: Context, kind: Scanner): Alert[] {
  const { state, secret_type: types } = context.query;
  return alertsOf(context, kind).filter(
    (alert) =>
      (!state || state.split(",").includes(alertShape(context, alert).state)) &&
      (types ? types.split(",").includes(alert.secretType) : !GENERIC.test(alert.secretType)),
  );
}

const numbered = (kind: Scanner) => (context: Context) =>
  paged(context, matching(context, kind), (alert) => alertShape(context, alert));
const single = (kind: Scanner) => (context: Context) => alertShape(context, alertAt(context, kind));

/** It has cursors and no page numbers. */
function listDependabot(context: Context): Reply {
  const { page, after } = context.query;
  if (page) refuse(400, "Pagination using the `page` parameter is not supported.");
  const all = matching(context, "dependabot");
  const start = after ? all.findIndex(({ number }) => btoa(`v2:${number}`) === after) + 1 || all.length : 0;
  const rest = all.slice(start);
  const reply = paged(context, rest, (alert) => alertShape(context, alert));
  const last = (reply.body as Alert[]).at(-1)?.number;
  const query = new URLSearchParams({ ...context.query, after: btoa(`v2:${last}`) });
  if (reply.headers.link)
    reply.headers.link = `<${context.site.api}${context.canonicalPath}?${query}>; rel="next"`;
  return reply;
}

export const alertRoutes: Routes = {
  "GET ~/dependabot/alerts": listDependabot,
  "GET ~/dependabot/alerts/{alert_number}": single("dependabot"),
  "GET ~/code-scanning/alerts": numbered("code"),
  "GET ~/code-scanning/alerts/{alert_number}": single("code"),
  "GET ~/secret-scanning/alerts": numbered("secret"),
  "GET ~/secret-scanning/alerts/{alert_number}": single("secret"),
  "GET ~/secret-scanning/alerts/{alert_number}/locations": (context) =>
    paged(context, [alertAt(context, "secret")], (alert) => ({
      type: "commit",
      details: secretLocation(context, alert),
    })),
};
