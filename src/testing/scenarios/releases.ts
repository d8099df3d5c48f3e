import type { AssetSeed, Release } from "../state/release.js";
import type { Repo } from "../state/repo.js";
import { aList } from "./shared.js";
import type { Case, Need, Scenario } from "./types.js";
import type { UsualRepo } from "./usual-repo.js";

const create = ({ repo, text }: UsualRepo, tag: string, more = {}): Case => ({
  input: { tag, body: text("a release"), ...more },
  effects: () => ({ release: repo.releases.filter((release) => release.tag === tag) }),
});

function upload(repo: Repo, tag: string, assets: AssetSeed[] = []): Case {
  const release = repo.addRelease({ tag, draft: true, assets });
  return {
    input: { tag, name: "sums.txt", content: "0123  app.zip\n" },
    effects: () => ({ asset: release.assets.filter(({ content }) => content) }),
  };
}

const onRelease = (repo: Repo, release: Release | undefined): Need[] => [
  { repo, permission: { action: "gh.update", release: release?.tag ?? "*" } },
];

export const scenarios: Record<string, Scenario> = {
  changes: {
    sample(some) {
      const { base: from, head: to } = some.range();
      return some.pick<object>({ from, to }, {}, { to });
    },
    variants: { "since the latest release": () => ({ input: {} }) },
    alone: {
      "before the first release"(repo) {
        repo.addPull({ merged: true });
        return { input: {} };
      },
    },
  },
  upload: {
    sample: (some) => ({
      tag: some.tag(),
      name: some.pick("hubkeep.txt", "notes.txt"),
      content: some.text(),
    }),
    usual: ({ repo }) => upload(repo, "v5.0.0"),
    variants: {
      "after one that broke off": ({ repo }) =>
        upload(repo, "v6.0.0", [{ name: "sums.txt", state: "starter", size: 0 }]),
      "the same file with a new label"({ repo }) {
        const file = { name: "sums.txt", content: "0123  app.zip\n" };
        const { tag, assets } = repo.addRelease({
          tag: "v7.0.0",
          draft: true,
          assets: [{ ...file, content: Buffer.from(file.content) }],
        });
        return {
          input: { tag, ...file, label: "Checksums" },
          effects: () => ({ label: assets[0]?.label === "Checksums" }),
        };
      },
    },
    needs: {
      "PATCH ~/releases/assets/{asset_id}": ({ repo, request }) =>
        onRelease(
          repo,
          repo.releases.find(({ assets }) => assets.some(({ id }) => request.path.endsWith(`/${id}`))),
        ),
      "POST ~/releases/{release_id}/assets": ({ repo, request }) =>
        onRelease(
          repo,
          repo.releases.find(({ id }) => request.path.includes(`/releases/${id}/`)),
        ),
    },
    excused: ["conflict"],
  },
  create: {
    sample: (some) => ({ tag: some.newTag(), body: some.text() }),
    usual: (usual) => create(usual, "v2.0.0"),
    variants: { "a draft": (usual) => create(usual, "v3.0.0", { draft: true }) },
  },
  get: {
    sample: (some) => ({ tag: some.pick(some.tag(), undefined) }),
    variants: {
      "a draft": ({ repo }) => ({
        input: { tag: repo.addRelease({ tag: "v1.1.0", body: "Unfinished.", draft: true }).tag },
      }),
    },
  },
  list: aList,
  update: {
    sample: (some) => ({
      tag: some.tag(),
      ...some.pick<object>({ body: some.text() }, { stage: "published" }),
    }),
    usual({ repo, text }) {
      const [release, body] = [repo.addRelease({ tag: "v0.0.1", latest: false }), text("a release")];
      return { input: { tag: release.tag, body }, effects: () => ({ notes: release.body === body }) };
    },
    variants: {
      "publishing a draft"({ repo }) {
        const release = repo.addRelease({ tag: "v4.0.0", draft: true });
        return {
          input: { tag: release.tag, stage: "published" },
          effects: () => ({ published: !release.draft }),
        };
      },
    },
  },
};
