import {
  type Context,
  FIRST_VERSION,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
} from "../http/context.js";
import { counted, paged } from "../http/paging.js";
import { signedUrl } from "../http/storage.js";
import { inRange } from "../search/query.js";
import { apiUrl } from "../shapes/accounts.js";
import { jobShape, runShape, runUrl, workflowShape } from "../shapes/ci.js";
import type { Check, Workflow } from "../state/ci.js";
import { sameName, serverIsBefore } from "../state/world.js";
import { requireRights } from "./access.js";

function workflowOf({ repo, param }: Context): Workflow {
  const name = param("workflow_id");
  return repo.workflows.find(({ id, file }) => String(id) === name || file === name) ?? notFound();
}

export const runOf = ({ repo, param }: Context) =>
  repo.runs.find(({ id }) => id === Number(param("run_id"))) ?? notFound();

function attemptOf(context: Context): number {
  const attempt = Number(context.param("attempt_number"));
  return attempt >= 1 && attempt <= runOf(context).attempt ? attempt : notFound();
}

export const jobOf = ({ repo, param }: Context) =>
  repo.checks.find(({ id, run }) => run && id === Number(param("job_id"))) ?? notFound();

function listRuns(context: Context, workflow?: Workflow) {
  const { head_sha: sha, branch, status, event, actor, created } = context.query;
  const runs = context.repo.runs
    .filter(
      (run) =>
        (!workflow || run.workflow === workflow) &&
        (!sha || run.sha === sha) &&
        (!branch || run.branch === branch) &&
        (!status || run.status === status || run.conclusion === status) &&
        (!event || run.event === event) &&
        (!actor || sameName(run.actor, actor)) &&
        (!created || inRange(run.createdAt, created)),
    )
    .reverse();
  const filtered = sha || branch || status || event || actor || created;
  const listed = filtered ? runs.slice(0, context.world.caps.searchResults) : runs;
  return paged(context, listed, (run) => runShape(context, run), counted("workflow_runs", runs));
}

const listJobs = (context: Context, all: Check[]) =>
  paged(context, all, (job) => jobShape(context, job), counted("jobs", all));

function checkInputs({ world }: Context, workflow: Workflow, inputs: Record<string, unknown>): void {
  const names = Object.keys(inputs);
  const most = serverIsBefore(world, 20) ? 10 : 25;
  if (names.length > most)
    refuse(
      422,
      `Invalid request.\n\nNo more than ${most} properties are allowed; ${names.length} were supplied.`,
    );
  if (JSON.stringify(inputs).length > 65_535) refuse(422, "inputs are too large.");
  const unexpected = names.filter((name) => !Object.hasOwn(workflow.inputs, name));
  if (unexpected.length) refuse(422, `Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  for (const [name, rule] of Object.entries(workflow.inputs)) {
    const value = inputs[name] ?? rule.default;
    if (value === undefined && rule.required) refuse(422, `Required input '${name}' not provided`);
    if (value !== undefined && rule.options?.includes(String(value)) === false) {
      refuse(422, `Provided value '${value}' for input '${name}' not in the list of allowed values`);
    }
  }
}

function dispatch(context: Context) {
  const { repo, body, world } = context;
  const workflow = workflowOf(context);
  requireRights(context);
  if ("return_run_details" in body && serverIsBefore(world, 21))
    refuse(400, '"return_run_details" is not a permitted key.');
  requireFields(body, "ref");
  const ref = repo.qualify(body.ref) ?? refuse(422, `No ref found for: ${body.ref}`);
  // A workflow that is only seeded has no file on any branch, and is taken to be on all of them.
  const path = `.github/workflows/${workflow.file}`;
  if (repo.entry(path, ref) && !repo.entry(path)) notFound();
  if (workflow.state !== "active") refuse(422, "Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  if (!workflow.dispatch) refuse(422, "Workflow does not have 'workflow_dispatch' trigger");
  checkInputs(context, workflow, body.inputs ?? {});
  const run = repo.addRun({
    workflow: workflow.file,
    branch: ref.replace(/^refs\/\w+\//, ""),
    ref,
    event: "workflow_dispatch",
    status: "queued",
    title: workflow.name,
    actor: context.login,
    inputs: body.inputs,
  });
  if (context.version === FIRST_VERSION && !body.return_run_details) return new Reply(204);
  return {
    workflow_run_id: run.id,
    run_url: `${apiUrl(context, repo)}/actions/runs/${run.id}`,
    html_url: runUrl(context, run),
  };
}

export const actionRoutes: Routes = {
  "GET ~/actions/workflows": (context) => {
    const { repo } = context;
    return paged(
      context,
      repo.workflows,
      (workflow) => workflowShape(context, repo, workflow),
      counted("workflows", repo.workflows),
    );
  },
  "GET ~/actions/workflows/{workflow_id}": (context) =>
    workflowShape(context, context.repo, workflowOf(context)),
  "POST ~/actions/workflows/{workflow_id}/dispatches": dispatch,
  "GET ~/actions/workflows/{workflow_id}/runs": (context) => listRuns(context, workflowOf(context)),
  "GET ~/actions/runs": (context) => listRuns(context),
  "GET ~/actions/runs/{run_id}": (context) => runShape(context, runOf(context)),

  "GET ~/actions/runs/{run_id}/jobs": (context) => {
    const run = runOf(context);
    return listJobs(context, context.query.filter === "all" ? run.jobs : run.latestJobs);
  },

  "GET ~/actions/runs/{run_id}/attempts/{attempt_number}": (context) =>
    runShape(context, runOf(context), attemptOf(context)),

  "GET ~/actions/runs/{run_id}/attempts/{attempt_number}/jobs": (context) =>
    listJobs(context, runOf(context).jobsAt(attemptOf(context))),

  "GET ~/actions/jobs/{job_id}": (context) => jobShape(context, jobOf(context)),

  "GET ~/actions/jobs/{job_id}/logs": (context) => {
    const job = jobOf(context);
    if (!context.credential) refuse(403, "Must have admin rights to Repository.");
    if (job.logExpired) refuse(410, "Gone");
    if (job.status !== "completed" || job.log === undefined) notFound();
    return new Reply(302, undefined, { location: signedUrl(context, "logs", job) });
  },
};
