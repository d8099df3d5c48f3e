import type { GitHub } from "../../client/create-github.js";
import type { ErrorCode } from "../../core/errors.js";
import { asJson, SCENARIOS } from "./index.js";
import type { Kind, Scenario, Some } from "./types.js";

type Findable<Value> = Omit<Kind<Value>, "seeded">;

const TEXT = "A dry run by hubkeep";
const NEW_NAME = "hubkeep-dry-run";
const MOST_PULLS_SEARCHED = 10;

const kind = <Value>(name: string, find: Findable<Value>["find"]): Findable<Value> => ({ name, find });
const pullsOf = async ({ pulls }: GitHub) => (await pulls.list({ state: "all" })).items;
const commitsOf = async ({ commits }: GitHub) =>
  (await commits.list({ limit: 2 })).items.map(({ sha }) => sha);
const filesOf = async ({ files }: GitHub) => (await files.tree({})).entries;

async function findRun({ ci }: GitHub) {
  const { items } = await ci.listRuns({ status: "completed" });
  return (items.find(({ state }) => state === "failing") ?? items[0])?.id;
}

const KINDS = {
  issue: kind("issue", async ({ issues }) => (await issues.list({ state: "all" })).items[0]?.number),
  pull: kind("pull request", async (github) => (await pullsOf(github))[0]?.number),
  openPull: kind("open pull request", async (github) => {
    const pull = (await pullsOf(github)).find(({ state, draft }) => state === "open" && !draft);
    return pull && { number: pull.number };
  }),
  thread: kind("review thread", async (github) => {
    for (const { number } of (await pullsOf(github)).slice(0, MOST_PULLS_SEARCHED)) {
      const [first] = (await github.reviews.threads({ number })).items;
      if (first) return { number, thread: first.id };
    }
    return undefined;
  }),
  branch: kind("branch without a pull request", async (github) => {
    const [{ defaultBranch }, pulls, { items }] = await Promise.all([
      github.repos.get({}),
      pullsOf(github),
      github.branches.list({}),
    ]);
    return items.find(({ name }) => name !== defaultBranch && !pulls.some(({ head }) => head === name))?.name;
  }),
  ref: kind(
    "commit",
    async (github) => (await commitsOf(github))[0] && (await github.repos.get({})).defaultBranch,
  ),
  range: kind("two commits", async (github) => {
    const [head, base] = await commitsOf(github);
    return head && base ? { base, head } : undefined;
  }),
  tag: kind(
    "release",
    async ({ releases }) => (await releases.list({})).items.find(({ draft }) => !draft)?.tag,
  ),
  path: kind("file", async (github) => {
    const small = (await filesOf(github)).filter(
      ({ type, size = 0 }) => type === "file" && size > 0 && size < 100_000,
    );
    return (small.find(({ path }) => /^readme/i.test(path)) ?? small[0])?.path;
  }),
  workflow: kind(
    "workflow",
    async (github) =>
      (await filesOf(github)).find(({ path }) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path))?.path,
  ),
  run: kind("run", findRun),
  job: kind("job", async (github) => {
    const run = await findRun(github);
    return run && (await github.ci.getRun({ run })).jobs.find(({ state }) => state !== "skipped")?.id;
  }),
};

/** Interrupts a sample, which cannot wait, so that what it asks for can be looked up. */
class Wanted extends Error {
  readonly kind: Findable<unknown>;

  constructor(kind: Findable<unknown>) {
    super(kind.name);
    this.kind = kind;
  }
}

/** An input that fits the repository, or the kind of thing that it lacks for one. */
export type LiveSample =
  | {
      input: object;
      /** Errors that are the right answer in some repositories, such as a conflict for a merge. */
      excused: ErrorCode[];
      /** Whether it names anything that was found or made, or a new name. */
      namesAnything: boolean;
    }
  | { lacks: string };

/** Things to use in place of those that the repository has, for a write that will be sent. */
export interface OwnThings {
  /** The text of every sample, and the start of each new branch's and tag's name. */
  mark: string;
  /** Called for each sample that wants one. A sample that wants any other kind of thing lacks it. */
  make: {
    /** An issue's number. */
    issue?(): Promise<number | undefined>;
    /** A pull request's number. */
    pull?(): Promise<number | undefined>;
    /** An open pull request that is no draft. */
    openPull?(): Promise<{ number: number } | undefined>;
    /** A review thread's id, with its pull request's number. */
    thread?(): Promise<{ number: number; thread: string } | undefined>;
    /** A branch that has no pull request. */
    branch?(): Promise<string | undefined>;
    /** A branch to start from. */
    ref?(): Promise<string | undefined>;
    /** The path of a small text file. */
    path?(): Promise<string | undefined>;
    /** The tag of a release. */
    tag?(): Promise<string | undefined>;
  };
  /** The same for a module's own kinds, by their names, such as `label`. */
  makeByName?: Record<string, () => Promise<unknown>>;
}

/**
 * Gives a valid input for a built-in operation, such as `pulls.get`, from the client's default repository, `fullName`.
 * It only reads, and looks for each kind of thing once.
 */
export function liveSampler(
  github: GitHub,
  fullName: string,
  own?: OwnThings,
): (operation: string) => Promise<LiveSample> {
  const [owner = "", name = ""] = fullName.split("/");
  const found = new Map<Findable<unknown>, unknown>();
  let namesAnything = false;
  let samples = 0;
  const of = <Value>(wanted: Findable<Value>): Value => {
    if (found.get(wanted) === undefined) throw new Wanted(wanted);
    namesAnything = true;
    return found.get(wanted) as Value;
  };
  const things = Object.fromEntries(
    Object.entries(KINDS).map(([key, each]) => [key, () => of<unknown>(each)]),
  ) as Pick<Some, keyof typeof KINDS>;
  // An empty repository has nothing to put a new branch or tag on.
  const newName = (): string => things.ref() && (own ? `${own.mark}-new-${samples}` : NEW_NAME);
  const some: Some = {
    ...things,
    of,
    pick: (first) => first,
    rarely: (usual) => usual,
    text: () => own?.mark ?? TEXT,
    limit: () => undefined,
    owner: () => owner,
    search: () => ({ query: `"${name}"` }),
    newBranch: newName,
    newTag: newName,
  };

  function obtain(wanted: Findable<unknown>): Promise<unknown> | undefined {
    if (!own) return wanted.find(github);
    const [key] = Object.entries(KINDS).find(([, each]) => each === wanted) ?? [];
    return (key ? own.make[key as keyof OwnThings["make"]] : own.makeByName?.[wanted.name])?.();
  }

  async function fill(scenario: Scenario): Promise<LiveSample> {
    try {
      namesAnything = false;
      const input = asJson(scenario.sample(some));
      return { input, excused: scenario.excused ?? [], namesAnything };
    } catch (error) {
      if (!(error instanceof Wanted)) throw error;
      if (found.has(error.kind)) return { lacks: error.kind.name };
      found.set(error.kind, await obtain(error.kind));
      return fill(scenario);
    }
  }

  return async (operation) => {
    const scenario = SCENARIOS.get(operation);
    samples++;
    // A write can use its target up, as a merge does.
    if (own) found.clear();
    return scenario ? fill(scenario) : { lacks: "sample" };
  };
}
