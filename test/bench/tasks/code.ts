import { posix } from "node:path";
import type { Sandbox } from "hubkeep/testing";
import { type Corpus, MOST_CHARACTERS, type SourceFile } from "../corpus.js";
import { found, type Job, REPO, type Task, textsByPath } from "../jobs/job.js";
import { range } from "../measure.js";
import { shows } from "../model.js";

const BRANCH = "tidy-up";
const DEFINITION = /^(?:export )?(?:async )?function (\w{10,})/gm;

type PeerCall = Parameters<NonNullable<Task["peer"]>>[0];

const search = (call: PeerCall, words: string) =>
  call("searchCode", { query: `${words} repo:${REPO}`, perPage: 30 });

function seedProject(sandbox: Sandbox, corpus: Corpus) {
  const files = corpus.project();
  const repo = sandbox.addRepo(REPO, { files: textsByPath(files) });
  const holding = (text: string) => files.filter((file) => file.text.includes(text));
  /** It is never part of a longer name. */
  const standsAlone = (name: string) =>
    holding(name).every(({ text }) => !new RegExp(`[\\w-]${name}|${name}[\\w-]`).test(text));
  return { files, repo, holding, standsAlone };
}

/** A change of everyday size, which the peer can read and write back whole. */
function isEveryday(files: SourceFile[]): boolean {
  return files.length >= 4 && files.length <= 6 && files.every(({ text }) => text.length < MOST_CHARACTERS);
}

function first<Item>(items: Item[], fits: (item: Item) => boolean): Item {
  const item = items.find(fits);
  if (!item) throw new Error("The corpus has nothing that fits this task.");
  return item;
}

export const explain: Job = {
  name: "Explain two functions",
  seed(sandbox, corpus) {
    const { files, repo, holding, standsAlone } = seedProject(sandbox, corpus);
    const namesIn = ({ text }: SourceFile) =>
      [...new Set(found(text, DEFINITION))].filter((name) => standsAlone(name) && holding(name).length <= 8);
    const big = first(
      corpus.shuffled(files),
      (file) => file.text.length > MOST_CHARACTERS && namesIn(file).length >= 2,
    );
    const { path } = big;
    const names = corpus.shuffled(namesIn(big)).slice(0, 2);
    const lines = [...big.lines];
    const starts = names.map((name) => lines.findIndex((line) => found(line, DEFINITION)[0] === name));
    const heads = starts.map((start) => lines[start]);
    // The two functions change, and then the file's first line changes three times.
    const history = [...starts.map((start) => start + 1), 0, 0, 0].map((line, index) => {
      lines[line] += ` // ${index}`;
      const [message, date] = [`${corpus.titles(1)}\n\n${corpus.prose(1)}`, `2025-0${index + 3}-14`];
      const sha = repo.commit("main", { [path]: lines.join("\n") }, { message, date: `${date}T09:00:00Z` });
      return { sha, date, why: message.split("\n").filter(Boolean) };
    });
    const latest = history.slice(0, 2);
    const calls = lines
      .filter((line) => !heads.includes(line) && names.some((name) => line.includes(`${name}(`)))
      .map((line) => line.trim());
    return {
      prompt: `For ${names.join(" and ")} in ${path}: where is each, who calls it, and when and why did it last change?`,
      facts: {
        definitions: heads,
        "calls in that file": calls,
        "calling files": names.flatMap((name) => holding(`${name}(`).map((file) => file.path)),
        "dates and reasons": latest.flatMap(({ date, why }) => [date, ...why]),
      },

      async hubkeep(call) {
        await Promise.all([
          call("files.grep", { pattern: names.join("|") }),
          ...names.map((symbol) => call("files.blame", { path, symbol })),
        ]);
      },

      async peer(call) {
        const [start, blame, ...hits] = await Promise.all([
          call("getFileContent", { path }),
          call("getBlame", { path }),
          ...names.map((name) => search(call, name)),
        ]);
        const isAllShown =
          heads.every((head) => start.content.includes(head)) &&
          calls.every((line) => shows(JSON.stringify([start, hits]), line));
        // The rest of the file comes in parts that are short enough not to be cut.
        const shown = start.content.split("\n").length - 3;
        const part = Math.floor(shown * 0.75);
        const parts = isAllShown ? 0 : Math.ceil((start.totalLines - shown) / part);
        // The blame names so few commits that it can ask for those past the first line without waiting for the parts.
        const later = blame.ranges.filter(
          ({ startingLine, commit }) => startingLine > 1 && commit.messageHeadline !== "Initial commit",
        );
        await Promise.all([
          ...range(parts).map((index) =>
            call("getFileContent", { path, startLine: shown + index * part, maxLines: part }),
          ),
          ...later.map(({ commit }) => call("getCommit", { ref: commit.sha })),
        ]);
      },
    };
  },
};

interface Change {
  path: string;
  moveFrom?: string;
  edits: { old: string; new: string; all?: true }[];
}

/** The checks, and each side's last steps, of a task that ends in a pull request. */
function proposal(repo: ReturnType<Sandbox["addRepo"]>, corpus: Corpus, changes: Change[]) {
  const [[title], body] = [corpus.titles(1), corpus.prose(1)];
  const pull = { title, body, head: BRANCH };
  const edited = (text: string, { edits }: Change) =>
    edits.reduce((result, edit) => result.replaceAll(edit.old, edit.new), text);
  const sourceOf = ({ path, moveFrom }: Change) => moveFrom ?? path;
  return {
    landed: () => ({
      "open the pull request": repo.pulls.some(({ head }) => head === BRANCH),
      "change the files":
        repo.branch(BRANCH) !== undefined &&
        changes.every(
          (change) => repo.read(change.path, BRANCH) === edited(repo.read(sourceOf(change)) ?? "", change),
        ),
      "delete the old file": changes.every(
        ({ moveFrom }) => !moveFrom || !repo.entry(moveFrom, repo.branch(BRANCH)),
      ),
    }),
    input: { ...pull, changes },
    async sendAsPeer(call: PeerCall) {
      const read = await Promise.all(
        changes.map((change) => call("getFileContent", { path: sourceOf(change) })),
      );
      await Promise.all([
        call("createBranch", { branch: BRANCH, from: "main" }),
        ...changes.map((change, index) => {
          const content = edited(read[index].content, change);
          return call("createOrUpdateFile", { path: change.path, branch: BRANCH, message: title, content });
        }),
        call("createPullRequest", { ...pull, base: "main" }),
      ]);
    },
  };
}

export const rename: Job = {
  name: "Rename a function",
  seed(sandbox, corpus) {
    const { files, repo, holding, standsAlone } = seedProject(sandbox, corpus);
    const name = first(
      corpus.shuffled(files.flatMap(({ text }) => found(text, DEFINITION))),
      (one) => isEveryday(holding(one)) && standsAlone(one),
    );
    const edit = { old: name, new: `${name}Safely`, all: true } as const;
    const changes = holding(name).map(({ path }) => ({ path, edits: [edit] }));
    const { landed, input, sendAsPeer } = proposal(repo, corpus, changes);
    return {
      prompt: `Rename ${name} to ${edit.new}, in a pull request from ${BRANCH} to main.`,
      landed,
      async hubkeep(call) {
        await call("files.grep", { pattern: name });
        await call("pulls.create", input);
      },
      async peer(call) {
        await search(call, name);
        await sendAsPeer(call);
      },
    };
  },
};

const stemOf = (path: string) => posix.basename(path, ".ts");

/** The edits that keep a file's relative imports right, when files go where `placeOf` says. */
function importEdits({ path, text }: SourceFile, placeOf: (path: string) => string): Change["edits"] {
  return [...new Set(found(text, /from '(\.[^']*)'/g))].flatMap((given) => {
    const target = `${posix.join(posix.dirname(path), given)}.ts`;
    if (placeOf(path) === path && placeOf(target) === target) return [];
    const relative = posix.relative(posix.dirname(placeOf(path)), placeOf(target)).replace(/\.ts$/, "");
    return { old: `'${given}'`, new: `'${relative.replace(/^(?!\.)/, "./")}'`, all: true };
  });
}

export const move: Job = {
  name: "Move a file",
  seed(sandbox, corpus) {
    const { files, repo, holding } = seedProject(sandbox, corpus);
    const importers = ({ path }: SourceFile) => holding(`/${stemOf(path)}'`);
    const moved = first(
      corpus.shuffled(files),
      (file) => /-.*from '\./s.test(stemOf(file.path) + file.text) && isEveryday([file, ...importers(file)]),
    );
    const stem = stemOf(moved.path);
    const destination = `src/shared/moved/${stem}.ts`;
    const placeOf = (path: string) => (path === moved.path ? destination : path);
    const changes = [moved, ...importers(moved)]
      .map((file) => ({
        path: placeOf(file.path),
        moveFrom: file === moved ? file.path : undefined,
        edits: importEdits(file, placeOf),
      }))
      .filter(({ edits }) => edits.length > 0);
    const { landed, input, sendAsPeer } = proposal(repo, corpus, changes);
    return {
      prompt: `Move ${moved.path} to ${destination} and fix the imports, in a pull request from ${BRANCH} to main.`,
      landed,
      async hubkeep(call) {
        await Promise.all([
          call("files.grep", { pattern: `/${stem}` }),
          call("files.read", { paths: [moved.path], match: `from ['"]` }),
        ]);
        await call("pulls.create", input);
      },
      // It has no tool that deletes a file.
      async peer(call) {
        await search(call, `"${stem}"`);
        await sendAsPeer(call);
      },
    };
  },
};
