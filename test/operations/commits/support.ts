import { setUp } from "../../support/set-up.js";

export const FILES = {
  "a.txt": "one\ntwo\nthree\n",
  "src/b.txt": "alpha\nbeta\n",
  "run.sh": { content: "#!/bin/sh\necho hi\n", mode: "100755" },
};
export const TWO = { path: "a.txt", edits: [{ old: "two", new: "2" }] };
export const SCRIPT = { path: "run.sh", edits: [{ old: "hi", new: "hello" }] };

export function withFiles(files = FILES, options = {}) {
  const world = setUp({ repo: { files }, ...options });
  const input = (changes, more = {}) => ({ branch: "main", message: "Change", changes, ...more });
  const commit = (changes, more = {}) => world.github.commits.create(input(changes, more));
  return { ...world, input, commit };
}
