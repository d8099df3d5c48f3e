import * as z from "zod";
import { hasCode, invalidInput } from "../../core/errors.js";
import { isOwner, isRepoName, parseRepo, type Repo, sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { sleep } from "../../core/wait.js";
import { defineWrite } from "../../define/define.js";
import { inRepo, optional } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { needFor, needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { readRepository } from "../common/repository.js";
import { findRepository, nameTaken, type RawNewRepository, toNewRepository } from "./new-repository.js";
import type { Fork } from "./types.js";

const PAUSES_BEFORE_LOOKING_MS = [0, 1000, 2000, 4000];
const NOT_READY = "GitHub may still be copying its files, which can take five minutes. Do not fork again.";

function networkOf(raw: RawNewRepository): string {
  return (raw.source ?? raw.parent ?? raw).full_name.toLowerCase();
}

/** GitHub answers before it has copied the git data. The fork exists by now, so no failure here fails the call. */
async function becomesReady({ api, signal }: SendContext, copy: Repo): Promise<boolean> {
  for (const pause of PAUSES_BEFORE_LOOKING_MS) {
    try {
      await sleep(pause, signal);
      const query = { per_page: 1 };
      if ((await api.get<unknown[]>(route`/repos/${copy}/branches`, { query, shape: ["name"] })).length > 0)
        return true;
    } catch (error) {
      if (!hasCode(error, "not_found", "conflict")) return false;
    }
  }
  return false;
}

export const fork = defineWrite({
  description: "Fork a repository.",
  details:
    "It needs `repo.create` on the fork's name. An account has one fork of a repository at most: if it exists, perhaps under another name, the result is that one.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      organization: optional(
        ofKind("login", z.string()).refine(isOwner, "must be the name of an organisation"),
        "The fork's owner. Default: this account.",
      ),
      name: optional(
        z.string().refine(isRepoName, "must be a repository's name, without its owner"),
        "Default: the same name.",
      ),
      defaultBranchOnly: optional(z.boolean(), "`true` copies no other branch."),
    }),
  inCore: false,
  idempotent: true,
  tokenScopes: "Administration: write, Contents: read",
  permissions: { "git.read contents": "*", "repo.fork": "*", "repo.create": "planned" },

  async plan({ organization, name, defaultBranchOnly = false }, { api, repo, admit }) {
    const [raw, viewer] = await Promise.all([
      readRepository<RawNewRepository>({ api, repo }),
      viewerLogin(api),
    ]);
    // Knowing the visibility now spares the private-to-public guard a request.
    admit(needs.contents(repo), raw.private);
    const copy = parseRepo(`${organization ?? viewer}/${name ?? repo.name}`);
    if (!copy) throw invalidInput("organization: is required, since an App has no account to fork into");
    const isPersonal = sameName(copy.owner, viewer);
    // GitHub would answer with the source itself.
    if (sameName(copy.fullName, repo.fullName) || (isPersonal && sameName(copy.owner, repo.owner)))
      throw invalidInput(`${repo.fullName} already belongs to ${copy.owner}. Make a branch there instead`);
    return {
      summary: `Fork ${repo.fullName} as ${copy.fullName}`,
      preview: [
        { label: "Visibility", value: raw.private ? "private" : "public" },
        { label: "Branches", value: defaultBranchOnly ? "the default one" : "all" },
      ],
      payload: {
        copy: copy.fullName,
        isPersonal,
        defaultBranchOnly,
        isPrivate: raw.private,
        network: networkOf(raw),
      },
      permissions: [needFor("repo.create", copy)],
      createsPrivate: raw.private ? copy.fullName : undefined,
    };
  },

  async send(payload, context): Promise<Fork> {
    const { api, repo } = context;
    const copy = parseRepo(payload.copy) as Repo;
    // If the name is taken, GitHub picks another, which nobody approved. This cannot be looked up while planning,
    // since the policy has yet to allow the fork's name.
    async function findFork(): Promise<RawNewRepository | undefined> {
      const found = await findRepository(context, copy);
      if (found && !(found.fork && networkOf(found) === payload.network)) throw nameTaken(copy);
      return found;
    }
    const earlier = await findFork();
    if (earlier) return { ...toNewRepository(earlier), created: false };
    const settings = {
      organization: payload.isPersonal ? undefined : copy.owner,
      name: copy.name,
      default_branch_only: payload.defaultBranchOnly,
    };
    const raw = await sendOrFind(
      context,
      () =>
        api.write<RawNewRepository>("POST", route`/repos/${repo}/forks`, settings, { shape: "full_name" }),
      findFork,
    );
    const created = sameName(raw.full_name, copy.fullName);
    const isReady = !created || (await becomesReady(context, copy));
    return { ...toNewRepository(raw), created, ...(!isReady && { incomplete: NOT_READY }) };
  },
  render: ({ fullName, created, url, incomplete }) => [
    line`${created ? "Forked as" : "There already is the fork"} ${identifier(fullName)}: ${url}`,
    notice(incomplete),
  ],
});
