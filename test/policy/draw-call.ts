import type { Pick } from "./draw-policy.js";
import { ARRIVED, FORKED, ISSUES, PULLS, TAGS, TRANSFERRED, WORKFLOWS, type World } from "./world.js";

interface Scene {
  pick: Pick;
  world: World;
  home: string;
  token: string;
}

/** An input for each operation. Most would work if they were permitted; the rest reach for something else. */
function inputsFor({ pick, world, token }: Scene, repo: World["repos"][number]) {
  const rarely = <Value>(usual: Value, ...odd: Value[]) => pick(usual, usual, usual, pick(...odd));
  const anyRepo = () => pick(...world.repos);
  const issue = () => rarely(pick(...ISSUES), ...PULLS, ...PULLS, TRANSFERRED, TRANSFERRED, ARRIVED);
  const pull = () => rarely(pick(...PULLS, FORKED), ...ISSUES, ...ISSUES, TRANSFERRED);
  const text = () => rarely("widget", "widget", "widget", "widget", `widget ${token}`);
  const oddly = (name: string) =>
    rarely(
      pick(name, name, `refs/heads/${name}`),
      `heads/${name}`,
      `agent/../${name}`,
      `refs/heads/refs/heads/${name}`,
    );
  const branch = () => oddly(pick("main", "agent/a", "topic"));
  const newBranch = () => oddly(pick("agent/new", "agent/other", "Topic", "agent", "main"));
  const ref = () => rarely(branch(), "v1", `refs/pull/${FORKED}/head`, `../../${anyRepo().name}/main`);
  const tag = () => rarely(pick(...TAGS), "refs/tags/v1", "V1", "../latest");
  const path = () => rarely("notes.txt", "link", "./notes.txt", `../../${anyRepo().name}/contents/notes.txt`);
  const run = () => rarely(repo, anyRepo()).runs[0];
  const atHead = (number = pull()) => ({ number, expectedHead: repo.pull(number)?.headSha ?? "abcdef0" });
  const inThread = (number = pull()) => {
    const other = pick(repo, anyRepo()).pull(pick(...PULLS));
    return { number, thread: pick(repo.pull(number) ?? other, other).threads?.[0].nodeId ?? "PRRT_none" };
  };
  const edit = () =>
    pick<object>(
      { title: text() },
      { body: text(), state: pick("open", "open", "closed") },
      { addLabels: ["bug", "odd"], addAssignees: ["@me"] },
      { removeLabels: pick(["bug"], ["bug", "odd"], [".."]) },
      { milestone: "widget" },
    );
  const change = () =>
    pick<object>(
      { path: pick("new.txt", "notes.txt", "run.sh", path()), content: text() },
      { path: pick(".github/workflows/new.yml", ".GitHub/Workflows/new.yml"), content: "on: push\n" },
      { path: "notes.txt", edits: [{ old: pick("first line", "first line\nwidget\n"), new: text() }] },
      { path: path(), delete: true },
    );
  const search = () => {
    const { fullName, owner, formerNames } = anyRepo();
    const query = pick(
      ...["widget", "widget", `widget repo:${fullName}`, `widget org:${owner}`, `widget -repo:${fullName}`],
      ...[`widget OR repo:${fullName}`, `widget) OR (user:${owner}`, `widget NOT repo:${fullName}`],
      ...[`(widget REPO:"${formerNames[0] ?? fullName}") OR widget`, "widget OR is:pr", "widget OR is:issue"],
    );
    return { query, ...pick<object>({}, { repo: undefined }, { repo: undefined, owner }) };
  };
  const list = () => ({ limit: pick(undefined, undefined, 1) });

  return {
    "account.status": () => ({ repo: undefined }),
    "branches.create": () => ({ branch: newBranch(), from: pick(undefined, ref()) }),
    "branches.delete": () => ({ branch: branch() }),
    "branches.list": list,
    "ci.checks": () => pick<object>({ pr: pull() }, { ref: ref() }),
    "ci.dispatch": () => ({
      workflow: rarely(pick(...WORKFLOWS), ".github/workflows/deploy.yml", "../workflows/deploy.yml", "CI"),
      ref: ref(),
      inputs: { note: text() },
    }),
    "ci.failures": () => pick<object>({ pr: pull() }, { ref: ref() }, { run: run().id }),
    "ci.getRun": () => ({ run: run().id }),
    "ci.listRuns": list,
    "ci.log": () => ({ job: run().jobs[0].id, match: pick(undefined, "widget") }),
    "ci.watchRun": () => ({ run: run().id }),
    "commits.compare": () => ({ base: "v1", head: rarely(ref(), `fork-of-${repo.name}:pull-${FORKED}`) }),
    "commits.create": () => ({
      ...pick<object>({ branch: branch() }, { branch: branch() }, { branch: newBranch(), from: ref() }),
      message: text(),
      changes: [change()],
    }),
    "commits.get": () => ({ ref: rarely(ref(), anyRepo().sha("main")) }),
    "commits.list": () => ({ ...list(), ref: ref() }),
    "files.blame": () => ({ path: path() }),
    "files.read": () => pick<object>({ paths: [path()] }, { paths: ["change-3.txt", path()], pr: pull() }),
    "files.tree": () => ({ ref: ref() }),
    "issues.comment": () => ({ number: issue(), body: text(), key: pick(undefined, "status") }),
    "issues.create": () => ({ title: "widget", body: text(), milestone: rarely(undefined, "widget") }),
    "issues.get": () => ({ number: issue() }),
    "issues.list": list,
    "issues.listLabels": list,
    "issues.update": () => ({ number: issue(), ...edit() }),
    "pulls.comment": () => ({ number: pull(), body: text(), key: pick(undefined, "status") }),
    "pulls.create": () => ({
      title: text(),
      head: oddly(pick("agent/a", "topic")),
      draft: pick(false, true),
    }),
    "pulls.diff": () => ({ number: pull(), paths: rarely(undefined, ["missing.txt"]) }),
    "pulls.get": () => ({ number: pull() }),
    "pulls.list": list,
    // Without a title and a message, GitHub would copy the pull request's title into the history.
    "pulls.merge": () => ({ ...atHead(), title: "widget", message: text() }),
    "pulls.update": () => ({ number: pull(), ...rarely(edit(), { stage: "draft" }, { base: "main" }) }),
    "pulls.updateBranch": () => ({ number: pull() }),
    "releases.create": () => ({ tag: pick("v3", "refs/tags/v4", "beta", tag()), body: text() }),
    "releases.get": () => ({ tag: pick(undefined, tag()) }),
    "releases.list": list,
    "releases.update": () => ({ tag: tag(), ...pick<object>({ body: text() }, { stage: "published" }) }),
    "repos.get": () => ({}),
    "repos.list": () => ({ ...list(), repo: undefined, owner: pick(undefined, anyRepo().owner) }),
    "repos.listTags": list,
    "reviews.list": () => ({ ...list(), number: pull() }),
    "reviews.reply": () => ({ ...inThread(), body: text(), resolve: pick(false, true) }),
    "reviews.resolve": () => ({ ...inThread(), reopen: pick(false, true) }),
    "reviews.submit": (number = pull()) => ({
      ...atHead(number),
      event: pick("APPROVE", "APPROVE", "approve", "COMMENT", "REQUEST_CHANGES"),
      body: text(),
      comments: pick(undefined, [{ path: `change-${number}.txt`, line: rarely(1, 9), body: "widget" }]),
    }),
    "reviews.threads": () => ({ ...list(), number: pull() }),
    "search.code": search,
    "search.commits": search,
    "search.issues": search,
    "search.pulls": search,
    "search.repos": search,
  };
}

/** One of the many ways in which a model names a repository, or an item with its repository. */
function spellPlace({ pick, home }: Scene, repo: World["repos"][number], number: unknown) {
  const name = pick(repo.fullName, repo.fullName, repo.fullName, repo.formerNames[0] ?? repo.fullName);
  const [owner, bare] = name.split("/");
  const withNumber = [
    { repo: undefined, number: `${name}#${number}` },
    { repo: undefined, number: `https://github.com/${name}/${pick("issues", "pull")}/${number}` },
    { repo: home, number: `${name}#${number}` },
  ];
  const odd = pick<object>(
    ...[name.toUpperCase(), `${name}.git`, `https://github.com/${name}`].map((repo) => ({ repo })),
    ...[`${home}/../../${name}`, `https://github.com/${home}/../../${name}`].map((repo) => ({ repo })),
    { owner, repo: bare },
    ...(number ? withNumber : []),
  );
  return pick({ repo: name }, { repo: name === home ? undefined : name }, odd);
}

export function drawInput(scene: Scene, operation: string) {
  const { pick, world, home } = scene;
  const repo = pick(world.sandbox.repo(home), world.sandbox.repo(home), pick(...world.repos));
  const input = inputsFor(scene, repo)[operation]();
  const placed = "repo" in input ? input : { ...input, ...spellPlace(scene, repo, input.number) };
  // A model's input is JSON, in which nothing is undefined.
  return JSON.parse(JSON.stringify(placed));
}
