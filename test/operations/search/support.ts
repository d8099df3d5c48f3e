import { setUp } from "../../support/set-up.js";

/** Three repositories, each with issues `crash` (1) and `hang` (2), a pull request `crash fix` (3) and code. */
export function setUpSearch(options = {}) {
  const context = setUp(options);
  const { sandbox, repo } = context;
  const repos = [repo, sandbox.addRepo("acme/lib"), sandbox.addRepo("other/vault", { private: true })];
  for (const each of repos) {
    each.commit(
      "main",
      { "src/widget.ts": "export function parseWidget() {}\n" },
      { message: "Add widget\n\nWhy" },
    );
    each.addIssue({ title: "crash", labels: ["bug"] });
    each.addIssue({ title: "hang" });
    each.addPull({ title: "crash fix", changes: { "fix.txt": "x" } });
  }
  const searches = () =>
    sandbox.requests.filter(({ path }) => path.includes("/search/")).map(({ query }) => query);
  return { ...context, searches };
}

export const names = ({ items }) => items.map(({ repo, number }) => `${repo}#${number}`).sort();
