import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { perform } from "../support/every-operation.js";
import { failure, setUp, toolOf } from "../support/set-up.js";

const FOLDER = new URL("../../../shared/data/recordings/", import.meta.url);

export const hasRecordings = existsSync(FOLDER);

/** A recording's name is its file's, without `.json`, and without `--1` for the first of its kind. */
export function recordingNames(): string[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(".json"))
    .map((file) => file.replace(/(?:--1)?\.json$/, ""));
}

export function recording(name: string) {
  return JSON.parse(readFileSync(new URL(`${name}${/--\d$/.test(name) ? "" : "--1"}.json`, FOLDER), "utf8"));
}

/** A request without its repository, numbers, refs and paths, such as `GET ~/pulls/*`. */
export function endpointOf({ method, path }: { method: string; path: string }): string {
  const general = path
    .replace(/\?.*/, "")
    .replace(/^\/(?:repos\/[^/]+\/[^/]+|repositories\/\d+)/, "~")
    .replace(/^(~\/(?:contents|compare|git\/(?:trees|blobs|refs?)))\/.+/, "$1/*")
    .replace(/\/(commits|labels|workflows|branches|statuses|tags)\/[^/]+/, "/$1/*")
    .replace(/\/\d+(?=\/|$)/g, "/*");
  return `${method} ${general}`;
}

export interface Replay {
  /** The recordings. Each answers the endpoint where it was made, or the one that follows ` as `. */
  answers: string | string[];
  call: string;
  input?: object;
  /** What the result holds. A function gets the first recording's body. */
  gives?: object | ((body) => object);
  /** The error's code, and words in its message. */
  fails?: [code: string, words: string];
  /** Seeds more, or calls something first. */
  prepare?(world: ReturnType<typeof seed>): unknown;
}

/** Issue 1, pull request 2 with a thread, the branch `topic`, a script, a workflow and a release. */
function seed() {
  const world = setUp({ limits: { maxPages: 1, maxWaitMs: 0 } });
  const { repo } = world;
  const script = { content: "one\n", mode: "100755" };
  repo.commit("main", { "run.sh": script, ".github/workflows/ci.yml": "on: workflow_dispatch\n" });
  repo.addIssue();
  const pull = repo.addPull({
    changes: { "a.txt": "a\n" },
    threads: [{ path: "a.txt", line: 1, body: "Why?" }],
  });
  repo.commit("topic", { "a.txt": "a" });
  repo.addRelease({ tag: "v1" });
  return { ...world, pull };
}

export function namesIn({ answers }: Replay): string[] {
  return [answers].flat().map((answer) => answer.split(" as ")[0]);
}

/** Makes the call against the sandbox, with the recordings in place of its answers, and checks what comes of it. */
export async function replay(example: Replay): Promise<void> {
  const world = seed();
  const prepared = await example.prepare?.(world);
  const rules = [example.answers].flat().map((answer) => {
    const [name, elsewhere] = answer.split(" as ");
    const { request, response } = recording(name);
    const endpoint = elsewhere ?? endpointOf(request);
    const fault = { ...response, body: response.body ?? undefined };
    return world.sandbox.inject((sent) => endpointOf(sent) === endpoint, fault, { times: 10 });
  });
  const { call: name, gives, fails } = example;
  const input = { ...example.input, ...(prepared as { input?: object })?.input };
  // The recorded hits are from all over GitHub.
  const github = name.startsWith("search.") ? world.connect({ defaultRepo: undefined }) : world.github;

  if (fails) {
    const { code, message } = await failure(perform(github, { name, input }));
    expect([code, message]).toEqual([fails[0], expect.stringContaining(fails[1])]);
  } else {
    const { body } = recording(namesIn(example)[0]).response;
    const result = await perform(github, { name, input });
    expect(result).toMatchObject(typeof gives === "function" ? gives(body) : gives);
    const tool = toolOf(github, name);
    if (tool.readOnly) {
      const { success, output } = await tool.call(input);
      expect([success, output]).toEqual([true, expect.not.stringMatching(/\[object |NaN|[|@] ?undefined/)]);
    }
  }
  for (const rule of rules) expect(rule.hits, "times that a recording answered").toBeGreaterThan(0);
}

export const some = (item: object) => expect.arrayContaining([expect.objectContaining(item)]);
export const MORE = { next: expect.any(String) };
