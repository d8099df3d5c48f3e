import { pathsOfUpdate } from "../operations/common/brought-paths.js";
import { ifWaiting, mergingOf } from "../operations/common/waiting-merges.js";
import { needs } from "../permissions/needs.js";
import { STATUS_IS_NO_VERDICT, verdictAfter } from "./gh-checks.js";
import { BODY, COMMENT, CREATE, EDIT, FORMAT, LIST } from "./gh-flags.js";
import { type KindsOf, kindsOfClosing, kindsOfComment, kindsOfEdit, postsComment } from "./gh-items.js";
import { createEffect } from "./gh-pull-create.js";
import { mergeEffect } from "./gh-pull-merge.js";
import { reviewEffect } from "./gh-pull-review.js";
import { headDeletion, onHead, pullSubcommand, type Selected } from "./gh-pull-selector.js";
import { listNeeds } from "./gh-search.js";
import { forcedTo } from "./git-discards.js";
import { allLosses } from "./losses.js";
import { leftBehind } from "./lost-commits.js";
import { refNamed, repoOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Effect, Setting, Subcommand, Subcommands } from "./types.js";

const update = (kindsOf: KindsOf, flags: string): Subcommand =>
  pullSubcommand("write", flags, ({ need, given }) => ({ needs: [need("update", kindsOf(given))] }));

function withVerdict(
  { repo, number, given, need }: Selected,
  { lookups }: Setting,
  exitsByVerdict: boolean,
): Effect["afterword"] {
  if (!lookups) return undefined;
  const findNumber = async (): Promise<number> =>
    number === "*" ? lookups.pullOfBranch(need("read"), given.operands[0] as string) : Number(number);
  return (sourceOf) => verdictAfter(sourceOf(repo), findNumber, exitsByVerdict);
}

export const PULLS: Subcommands = {
  "pr list": {
    kind: "read",
    flags: `R|repo= ${LIST} B|base= d|draft H|head=`,
    operands: [0, 0],
    effect: (given, setting) => ({ needs: listNeeds("pr", repoOf(given, setting), given) }),
  },
  "pr status": {
    kind: "read",
    flags: `R|repo= ${FORMAT} c|conflict-status`,
    operands: [0, 0],
    effect: (given, setting) => ({
      needs: [needs.pr("read", repoOf(given, setting), "*")],
      afterword: async () => ({ notes: [STATUS_IS_NO_VERDICT] }),
    }),
  },
  "pr view": pullSubcommand("read", `${FORMAT} c|comments`, (selected, setting) => ({
    needs: [selected.need("read")],
    printsProse: !selected.given.last("json"),
    afterword: selected.given.listed("json").includes("statusCheckRollup")
      ? withVerdict(selected, setting, false)
      : undefined,
  })),
  "pr diff": pullSubcommand(
    "read",
    "color= e|exclude= name-only patch allow-escape-sequences",
    ({ need }) => ({ needs: [need("read")] }),
  ),
  "pr checks": pullSubcommand(
    "read",
    `${FORMAT} fail-fast i|interval= required watch`,
    (selected, setting) => ({
      needs: [selected.need("read")],
      afterword: withVerdict(
        selected,
        setting,
        !selected.given.last("json") && !selected.given.isOn("required"),
      ),
    }),
  ),
  "pr checkout": pullSubcommand(
    "local",
    "b|branch= detach f|force",
    ({ need, repo, given }, { checkout }) => {
      if (given.all("branch").some((name) => refNamed(name).startsWith("-"))) {
        throw unsupported('A branch that starts with "-"', "Choose another name.");
      }
      return {
        needs: [need("read"), needs.contents(repo)],
        inspect: () => allLosses(given.isOn("force") ? forcedTo(checkout) : undefined, leftBehind(checkout)),
      };
    },
  ),
  "pr create": {
    kind: "write",
    flags: `R|repo= ${CREATE} B|base= H|head= d|draft f|fill fill-first fill-verbose no-maintainer-edit r|reviewer=`,
    operands: [0, 0],
    effect: createEffect,
  },
  "pr comment": pullSubcommand("write", COMMENT, ({ need, repo, number, given }) => ({
    needs: [need("update", kindsOfComment(given))],
    posted: postsComment(repo, number, given),
  })),
  "pr edit": pullSubcommand(
    "write",
    `${EDIT} B|base= add-reviewer= remove-reviewer=`,
    async ({ need, state, given, repo }) => {
      const editing = need("update", kindsOfEdit(given));
      const pull = given.last("base") ? await state(editing) : undefined;
      return {
        needs: [editing],
        inspect: async () =>
          pull ? { waitingMerges: ifWaiting({ repo }, pull), merging: mergingOf({ repo }, pull, true) } : {},
      };
    },
  ),
  "pr ready": update(() => ["edit"], "undo"),
  "pr reopen": update(kindsOfClosing, "c|comment="),
  "pr close": pullSubcommand("write", "c|comment= d|delete-branch", async (selected) => {
    const need = selected.need("update", kindsOfClosing(selected.given));
    const pull = selected.given.isOn("delete-branch") ? await selected.state(need) : undefined;
    return { needs: [need, ...headDeletion(selected, pull)], pull };
  }),
  "pr review": pullSubcommand("write", `${BODY} a|approve c|comment r|request-changes`, reviewEffect),
  "pr merge": pullSubcommand(
    "write",
    `${BODY} A|author-email= auto disable-auto d|delete-branch match-head-commit= m|merge r|rebase s|squash t|subject=`,
    mergeEffect,
  ),
  "pr update-branch": pullSubcommand("write", "rebase", async (selected) => {
    const need = selected.need("update", ["sync"]);
    const pull = await selected.state(need);
    return {
      needs: [need, onHead("update", selected, pull)],
      pull,
      inspect: async (sourceOf) => ({ paths: pull && (await pathsOfUpdate(sourceOf(selected.repo), pull)) }),
    };
  }),
  // GitHub puts the revert on a new branch, `revert-<number>-<head>`.
  "pr revert": pullSubcommand("write", `${BODY} d|draft t|title=`, ({ need, repo, number }) => ({
    needs: [
      need("read"),
      needs.pr("create", repo, "*"),
      needs.branch("create", repo, number === "*" ? "revert-*" : `revert-${number}-*`),
    ],
  })),
};
