import {
  type Context,
  created,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireCredential,
} from "../http/context.js";
import { counted, paged } from "../http/paging.js";
import { signedUrl } from "../http/storage.js";
import { apiUrl } from "../shapes/accounts.js";
import type { Artifact } from "../state/artifacts.js";
import type { Check, Run } from "../state/ci.js";
import { outcomeOf } from "../state/rollup.js";
import { digest, iso } from "../state/world.js";
import { requireRights } from "./access.js";
import { jobOf, runOf } from "./actions.js";

const RETENTION_MS = 90 * 24 * 3_600_000;

function rerun(context: Context, run: Run, jobs: Check[]): Reply {
  requireRights(context);
  if (run.status !== "completed") refuse(403, "This workflow is already running");
  run.rerun(jobs);
  return created({});
}

function cancel(context: Context): Reply {
  const run = runOf(context);
  requireRights(context);
  if (run.status === "completed") refuse(409, "Cannot cancel a workflow run that is completed.");
  run.finish("cancelled");
  return new Reply(202, {});
}

function artifactShape(context: Context, { id, nodeId, name, bytes, expired, createdAt }: Artifact) {
  const url = `${apiUrl(context, context.repo)}/actions/artifacts/${id}`;
  return {
    id,
    node_id: nodeId,
    name,
    size_in_bytes: bytes.length,
    url,
    archive_download_url: `${url}/zip`,
    expired,
    ...(!context.world.serverVersion && { digest: `sha256:${digest(bytes)}` }),
    created_at: createdAt,
    updated_at: createdAt,
    expires_at: iso(Date.parse(createdAt) + RETENTION_MS),
  };
}

/** What can be done with a workflow run once it exists. */
export const runRoutes: Routes = {
  "POST ~/actions/runs/{run_id}/rerun": (context) =>
    rerun(context, runOf(context), runOf(context).latestJobs),

  "POST ~/actions/runs/{run_id}/rerun-failed-jobs": (context) => {
    const run = runOf(context);
    if (run.conclusion === "success") refuse(403, "This workflow run cannot be retried");
    const failed = run.latestJobs.filter((job) => outcomeOf(job) === "failure");
    return rerun(context, run, failed);
  },

  "POST ~/actions/jobs/{job_id}/rerun": (context) => {
    const job = jobOf(context);
    const run = job.run as Run;
    if (!run.latestJobs.includes(job)) refuse(403, "Only jobs from the current attempt can be re-run");
    return rerun(context, run, [job]);
  },

  "POST ~/actions/runs/{run_id}/cancel": cancel,
  "POST ~/actions/runs/{run_id}/force-cancel": cancel,

  "GET ~/actions/runs/{run_id}/artifacts": (context) => {
    const all = runOf(context).artifacts;
    return paged(context, all, (artifact) => artifactShape(context, artifact), counted("artifacts", all));
  },

  "GET ~/actions/artifacts/{artifact_id}/{archive_format}": (context) => {
    const id = Number(context.param("artifact_id"));
    const artifact = context.repo.runs.flatMap((run) => run.artifacts).find((each) => each.id === id);
    if (!artifact || context.param("archive_format") !== "zip") notFound();
    requireCredential(context);
    if (artifact.expired) refuse(410, "Artifact has expired");
    return new Reply(302, undefined, { location: signedUrl(context, "artifacts", artifact) });
  },
};
