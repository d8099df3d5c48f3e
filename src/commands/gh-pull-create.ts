import { sha256 } from "../core/hash.js";
import { sameName } from "../core/names.js";
import type { Source } from "../define/operation.js";
import { readDefaultBranch } from "../operations/common/repository.js";
import { needs } from "../permissions/needs.js";
import type { Arguments } from "./flags.js";
import { remoteNames, repoOfRemote } from "./git-remotes.js";
import { repoOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Effect, Inspection, Setting } from "./types.js";

/** With --fill, gh writes the title and the body from local commits, which need not have been pushed. */
async function inspectFill(source: Source, given: Arguments, setting: Setting): Promise<Inspection> {
  const { checkout } = setting;
  const config = await checkout.config();
  const head = given.last("head")?.split(":").at(-1) ?? (await checkout.currentBranch()) ?? "HEAD";
  const base =
    given.last("base") ?? config.last(`branch.${head}.gh-merge-base`) ?? (await readDefaultBranch(source));
  const remote = remoteNames(config).find((name) =>
    sameName(repoOfRemote(config, name, setting)?.fullName ?? "", source.repo.fullName),
  );
  const range = `${remote ? `${remote}/` : ""}${base}..${head}`;
  const text = await checkout.read([
    "log",
    "--no-show-signature",
    "--reverse",
    "--format=%B",
    "--end-of-options",
    range,
    "--",
  ]);
  return {
    text,
    binds: await sha256(text),
    preview: [{ label: "Filled in from these commit messages", text, language: "text" }],
  };
}

/** Without --head, a gh that may prompt offers to push the current branch, or to fork, unless it is already pushed. */
async function couldPush({ env, checkout }: Setting): Promise<boolean> {
  if (env.GH_PROMPT_DISABLED) return false;
  return (await checkout.ask("rev-parse", "HEAD")) !== (await checkout.ask("rev-parse", "@{push}"));
}

export async function createEffect(given: Arguments, setting: Setting): Promise<Effect> {
  const repo = repoOf(given, setting);
  if (!given.last("head") && (await couldPush(setting))) {
    throw unsupported(
      "gh pr create without --head, where it could push,",
      "Run git push, then add --head BRANCH.",
    );
  }
  const isFilled = given.flags.some(({ name, value }) => name.startsWith("fill") && value === "true");
  return {
    needs: [needs.pr("create", repo, "*")],
    textFiles: given.all("body-file"),
    inspect: async (sourceOf) => (isFilled ? inspectFill(sourceOf(repo), given, setting) : {}),
  };
}
