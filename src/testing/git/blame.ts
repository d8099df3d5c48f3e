import { diffCommits, linesOf } from "./diff.js";
import { followLine } from "./lines.js";
import type { Git } from "./objects.js";

interface BlameRange {
  startingLine: number;
  endingLine: number;
  sha: string;
}

/** Hands each line to the first parent that has it, following renames, until no parent does. */
export function blame(git: Git, head: string, path: string): BlameRange[] {
  const all = linesOf(git, git.entry(head, path)).map((_, line) => ({ line, at: line }));
  const owners: string[] = [];
  const queue = [{ sha: head, path, lines: all }];
  for (let { sha, path, lines } of queue) {
    for (const parent of git.commit(sha).parents) {
      const file = diffCommits(git, parent, sha).find((each) => each.path === path);
      const backwards = (file?.edits ?? []).map((edit) => ({
        oldStart: edit.newStart,
        oldEnd: edit.newEnd,
        newStart: edit.oldStart,
        newEnd: edit.oldEnd,
      }));
      const moved = lines.map(({ line, at }) => ({ line, at: followLine(backwards, at) ?? -1 }));
      const inherited = moved.filter(({ at }) => at >= 0);
      if (inherited.length) queue.push({ sha: parent, path: file?.previousPath ?? path, lines: inherited });
      lines = lines.filter((_, index) => moved[index]?.at === -1);
    }
    for (const { line } of lines) owners[line] = sha;
  }
  const ranges: BlameRange[] = [];
  for (const [index, sha] of owners.entries()) {
    const last = ranges.at(-1);
    if (last?.sha === sha) last.endingLine++;
    else ranges.push({ startingLine: index + 1, endingLine: index + 1, sha });
  }
  return ranges;
}
