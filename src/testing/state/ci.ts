import { type Artifact, type ArtifactSeed, zip } from "./artifacts.js";
import type { Repo } from "./repo.js";
import { CONTRIBUTOR } from "./world.js";

/** How far a run, a job, a step or a check has got. */
export interface Progress {
  /** Defaults to "completed". */
  status?: string;
  /** Defaults to "success" once completed. */
  conclusion?: string | null;
}

/** A check's remark on a line of a file. */
export interface Annotation {
  path: string;
  line?: number;
  level?: "notice" | "warning" | "failure";
  title?: string;
  message: string;
}

/** What `repo.addCheck` takes. */
export interface CheckSeed extends Progress {
  name: string;
  /** A revision. Defaults to the default branch. */
  ref?: string;
  app?: string;
  title?: string;
  summary?: string;
  text?: string;
  detailsUrl?: string;
  externalId?: string;
  annotations?: Annotation[];
  startedAt?: string;
  completedAt?: string;
}

/** A step of a job. */
export interface StepSeed extends Progress {
  name: string;
  startedAt?: string;
  completedAt?: string;
}

/** What `run.addJob` takes. A failed step fails the job. */
export interface JobSeed extends Omit<CheckSeed, "ref" | "app"> {
  steps?: (string | StepSeed)[];
  /** Served exactly as given. */
  log?: string | Uint8Array;
  logExpired?: boolean;
  attempt?: number;
}

/** A check run. An Actions job is a check run with a `run`, and GitHub gives both the same id. */
export interface Check extends Omit<CheckSeed, keyof Progress>, Required<Progress> {
  id: number;
  nodeId: string;
  sha: string;
  app: string;
  startedAt: string;
  run?: Run;
  attempt: number;
  steps: Required<StepSeed>[];
  log?: string | Uint8Array;
  logExpired?: boolean;
}

/** What `repo.addStatus` takes. */
export interface StatusSeed {
  context: string;
  state?: "success" | "failure" | "error" | "pending";
  ref?: string;
  description?: string;
  targetUrl?: string;
  /** The slug of the App that reported it, if no person did. */
  app?: string;
}

/** A commit status in the sandbox. */
export interface Status extends StatusSeed {
  id: number;
  nodeId: string;
  sha: string;
  state: NonNullable<StatusSeed["state"]>;
  createdAt: string;
}

/** What `repo.addWorkflow` takes. */
export interface WorkflowSeed {
  name?: string;
  state?: string;
  /** False: it has no workflow_dispatch trigger. */
  dispatch?: boolean;
  inputs?: Record<string, { required?: boolean; default?: string; options?: string[] }>;
}

/** A workflow in the sandbox. */
export interface Workflow extends Required<WorkflowSeed> {
  id: number;
  nodeId: string;
  file: string;
  createdAt: string;
}

/** What `repo.addRun` takes. A failed job fails the run. */
export interface RunSeed extends Progress {
  /** A file name. Defaults to ci.yml. */
  workflow?: string;
  branch?: string;
  /** A revision, where it is not the tip of `branch`. */
  ref?: string;
  event?: string;
  title?: string;
  actor?: string;
  /** The fork that holds `branch`. */
  fork?: Repo;
  attempt?: number;
  inputs?: Record<string, unknown>;
  jobs?: JobSeed[];
  artifacts?: ArtifactSeed[];
}

export const FAILED = [
  "failure",
  "timed_out",
  "cancelled",
  "action_required",
  "startup_failure",
  "stale",
  "error",
];

/** Without a status or conclusion of its own, a whole takes them from its parts. */
function progress(seed: Progress, parts: Required<Progress>[] = []): Required<Progress> {
  const running = !seed.conclusion && parts.some(({ status }) => status !== "completed");
  const status = seed.status ?? (running ? "in_progress" : "completed");
  const failed = parts.some(({ conclusion }) => FAILED.includes(conclusion ?? ""));
  const conclusion = seed.conclusion ?? (failed ? "failure" : "success");
  return { status, conclusion: status === "completed" ? conclusion : null };
}

export function addCheck(repo: Repo, seed: CheckSeed & JobSeed, run?: Run): Check {
  const { world } = repo;
  const startedAt = world.stamp(seed.startedAt);
  const steps = (seed.steps ?? []).map((given) => {
    const step: StepSeed = typeof given === "string" ? { name: given } : given;
    const times = { startedAt: world.stamp(step.startedAt), completedAt: world.stamp(step.completedAt) };
    return { name: step.name, ...times, ...progress(step) };
  });
  const fields = {
    ...seed,
    ...progress(seed, steps),
    sha: run?.sha ?? repo.sha(seed.ref),
    app: run ? "github-actions" : (seed.app ?? "external-ci"),
    attempt: seed.attempt ?? run?.attempt ?? 1,
    startedAt,
    completedAt: world.stamp(seed.completedAt),
    steps,
    run,
  };
  const check = world.identify("CR", fields, repo);
  repo.checks.push(check);
  return check;
}

/** A workflow run in the sandbox. */
export class Run {
  declare id: number;
  declare nodeId: string;
  declare status: string;
  declare conclusion: string | null;
  readonly repo: Repo;
  readonly workflow: Workflow;
  readonly number: number;
  readonly branch: string;
  readonly sha: string;
  readonly event: string;
  readonly title: string;
  readonly actor: string;
  readonly fork?: Repo;
  readonly inputs?: Record<string, unknown>;
  readonly createdAt: string;
  readonly jobs: Check[] = [];
  readonly artifacts: Artifact[] = [];
  attempt: number;

  constructor(repo: Repo, seed: RunSeed) {
    repo.world.identify("WFR", this, repo);
    this.repo = repo;
    this.workflow = repo.addWorkflow(seed.workflow ?? "ci.yml");
    this.number = (repo.runs.findLast(({ workflow }) => workflow === this.workflow)?.number ?? 0) + 1;
    this.branch = seed.branch ?? repo.defaultBranch;
    this.fork = seed.fork;
    this.sha = (seed.fork ?? repo).sha(seed.ref ?? this.branch);
    this.event = seed.event ?? "push";
    this.title = seed.title ?? (repo.git.commit(this.sha).message.split("\n")[0] as string);
    this.actor = seed.actor ?? CONTRIBUTOR;
    this.attempt = seed.attempt ?? 1;
    this.inputs = seed.inputs;
    this.createdAt = repo.world.stamp();
    for (const job of seed.jobs ?? []) this.addJob(job);
    for (const artifact of seed.artifacts ?? []) this.addArtifact(artifact);
    Object.assign(this, progress(seed, this.latestJobs));
  }

  get latestJobs(): Check[] {
    return this.jobsAt(Number.POSITIVE_INFINITY);
  }

  /** A job that was not run again keeps its place beside those that were. */
  jobsAt(attempt: number): Check[] {
    const jobs = this.jobs.filter((job) => job.attempt <= attempt);
    const latest = new Map<string, number>();
    for (const job of jobs) latest.set(job.name, Math.max(latest.get(job.name) ?? 0, job.attempt));
    return jobs.filter((job) => job.attempt === latest.get(job.name));
  }

  /** An earlier attempt ended as its jobs did. */
  progressAt(attempt: number): Required<Progress> {
    const { status, conclusion } = attempt < this.attempt ? progress({}, this.jobsAt(attempt)) : this;
    return { status, conclusion };
  }

  /** Adds a job to the latest attempt, unless it names another. */
  addJob(seed: JobSeed): Check {
    const job = addCheck(this.repo, seed, this);
    this.jobs.push(job);
    return job;
  }

  /** Uploads an artifact. */
  addArtifact({ name, files = {}, raw, expired = false }: ArtifactSeed): Artifact {
    const { world } = this.repo;
    const bytes = raw === undefined ? zip(files) : Buffer.from(raw);
    const artifact = world.identify("AR", { name, bytes, expired, createdAt: world.stamp() }, this.repo);
    this.artifacts.push(artifact);
    return artifact;
  }

  /** Starts a new attempt, in which these jobs are queued again. */
  rerun(jobs = this.latestJobs): void {
    Object.assign(this, { attempt: this.attempt + 1, status: "queued", conclusion: null });
    for (const { name } of jobs) this.addJob({ name, status: "queued" });
  }

  /** Completes the run, and any job still going, with this conclusion. */
  finish(conclusion = "success"): void {
    const running = this.jobs.filter(({ status }) => status !== "completed");
    for (const each of [this, ...running]) Object.assign(each, { status: "completed", conclusion });
  }
}
