import {
  type Context,
  created,
  invalid,
  type Json,
  limitLength,
  notAccessible,
  type Routes,
  refuse,
  requireFields,
  requireOneOf,
} from "../http/context.js";
import { userShape } from "../shapes/accounts.js";
import { checkShape, statusShape } from "../shapes/ci.js";
import type { Check } from "../state/ci.js";
import { requirePush } from "./access.js";
import { checkOf } from "./checks.js";

const MOST_ANNOTATIONS = 50;

const appOf = ({ credential, login }: Context) =>
  credential?.kind === "installation" ? login.replace(/\[bot\]$/, "") : undefined;

function requireApp(context: Context): string {
  const app = appOf(context) ?? refuse(403, "You must authenticate via a GitHub App.");
  return context.credential?.checks ? app : notAccessible(context, "checks=write");
}

function requireCommit({ repo }: Context, sha: string): string {
  return repo.git.commits.has(sha) ? sha : refuse(422, `No commit found for SHA: ${sha}`);
}

function validate({ status, conclusion, output }: Json): void {
  if (status === "completed") requireFields({ conclusion }, "conclusion");
  if (!output) return;
  requireFields(output, "title", "summary");
  if (output.annotations?.length > MOST_ANNOTATIONS) invalid("CheckRun", "annotations", "invalid");
}

/** Annotations are added to those that are there. */
function applyTo(check: Check, { status, conclusion, output, details_url, external_id }: Json): Check {
  const added = (output?.annotations ?? []).map(({ path, start_line, annotation_level, message }: Json) => ({
    path,
    line: start_line,
    level: annotation_level,
    message,
  }));
  return Object.assign(check, output && { title: output.title, summary: output.summary }, {
    status: conclusion ? "completed" : (status ?? check.status),
    conclusion: conclusion ?? (status ? null : check.conclusion),
    detailsUrl: details_url ?? check.detailsUrl,
    externalId: external_id ?? check.externalId,
    annotations: [...(check.annotations ?? []), ...added],
  });
}

/** How a service reports on a commit. */
export const reportRoutes: Routes = {
  "POST ~/check-runs": (context) => {
    const { repo, body } = context;
    const app = requireApp(context);
    requireFields(body, "name", "head_sha");
    validate(body);
    const check = repo.addCheck({
      name: body.name,
      ref: requireCommit(context, body.head_sha),
      app,
      status: "queued",
    });
    return created(checkShape(context, repo, applyTo(check, body)));
  },

  "PATCH ~/check-runs/{check_run_id}": (context) => {
    const check = checkOf(context);
    if (check.app !== requireApp(context))
      refuse(403, "Invalid app_id - check run can only be modified by the GitHub App that created it.");
    validate(context.body);
    return checkShape(context, context.repo, applyTo(check, context.body));
  },

  "POST ~/statuses/{sha}": (context) => {
    const { repo, body } = context;
    const { state, description, target_url: targetUrl, context: name = "default" } = body;
    requirePush(context);
    requireFields(body, "state");
    requireOneOf("state", state, ["error", "failure", "pending", "success"]);
    limitLength("Status", "description", description, 140);
    if (/[\u{10000}-\u{10FFFF}]/u.test(description ?? ""))
      invalid("Status", "description", "custom", "description doesn't accept 4-byte Unicode");
    const ref = requireCommit(context, context.param("sha"));
    const status = repo.addStatus({ context: name, state, description, targetUrl, ref, app: appOf(context) });
    return created({ ...statusShape(context, repo, status), creator: userShape(context, context.login) });
  },
};
