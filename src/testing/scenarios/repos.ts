import type { Repo } from "../state/repo.js";
import { VIEWER } from "../state/world.js";
import { aList } from "./shared.js";
import type { Case, Need, Scenario } from "./types.js";

/** A request may have failed to make the repository, so its need is placed by name alone. */
const making = (owner: unknown, name: unknown, isPrivate: unknown): Need => ({
  repo: { owner, name, fullName: `${owner}/${name}`, private: isPrivate } as Repo,
  permission: { action: "repo.create" },
});

const named = ({ world }: Repo, fullName: string) => world.repos.filter((each) => each.fullName === fullName);

function creating(repo: Repo, fullName: string): Case {
  return {
    input: { repo: fullName, description: "A gadget." },
    effects: () => ({ repository: named(repo, fullName) }),
  };
}

export const scenarios: Record<string, Scenario> = {
  get: { sample: () => ({}) },
  list: {
    sample: (some) => ({ repo: undefined, owner: some.pick(some.owner(), undefined), limit: some.limit() }),
  },
  listTags: aList,
  permission: {
    sample: (some) => ({ user: some.pick("@me", "reviewer", "contributor") }),
    excused: ["forbidden"],
  },
  owners: {
    sample: (some) => ({ paths: [some.path()], ref: some.pick(undefined, some.ref()) }),
    alone: {
      "with a file": (repo) => {
        repo.commit(repo.defaultBranch, { ".github/CODEOWNERS": "* @ada\n", CODEOWNERS: "* @bob\n" });
        return { input: { paths: ["README.md"] } };
      },
    },
  },
  create: {
    sample: (some) => ({
      repo: `${some.owner()}/${some.pick("hubkeep-new", "app-new", "app")}`,
      private: some.pick(undefined, false),
    }),
    usual: ({ repo }) => creating(repo, `${repo.fullName}-new`),
    variants: { "for the account": ({ repo }) => creating(repo, `${VIEWER}/${repo.name}-new`) },
    needs: {
      "POST /user/repos": ({ request: { body = {} } }) => [making(VIEWER, body.name, body.private)],
      "POST /orgs/{org}/repos": ({ request: { body = {}, match } }) => [
        making(match?.params.org, body.name, body.private),
      ],
    },
    excused: ["invalid_input"],
  },
  fork: {
    sample: (some) => ({
      organization: some.pick(undefined, some.owner()),
      name: some.pick(undefined, "app-fork"),
    }),
    usual: ({ repo }) => ({
      input: {},
      effects: () => ({
        fork: repo.forks.filter(({ owner }) => owner === VIEWER),
      }),
    }),
    needs: {
      "POST ~/forks": ({ request: { body = {} }, repo }) => [
        { repo, permission: { action: "repo.fork" } },
        making(body.organization ?? VIEWER, body.name, repo.private),
      ],
    },
    excused: ["invalid_input"],
  },
  rules: { sample: (some) => ({ branch: some.pick(undefined, some.branch()) }) },
};
