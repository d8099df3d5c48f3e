import type { Checkout } from "./checkout.js";
import type { Arguments } from "./flags.js";
import { MERGE, REFS } from "./git-local.js";
import { allLosses } from "./losses.js";
import { leftBehind, skippedCommits, strandedCommits } from "./lost-commits.js";
import { abandonedWork, cleanedFiles, droppedStashes, overwrittenWork } from "./lost-work.js";
import type { Inspection, Subcommand, Subcommands } from "./types.js";

type Loss = (given: Arguments, checkout: Checkout) => Promise<Inspection> | undefined;

/** A local command that can destroy work, and is then asked about. */
function discards(flags: string, lossOf: Loss): Subcommand {
  return {
    kind: "local",
    flags,
    effect: (given, { checkout }) => ({
      needs: [],
      inspect: async () => (await lossOf(given, checkout)) ?? {},
    }),
  };
}

/** The uncommitted work that a forced move to `source` discards. */
export function forcedTo(checkout: Checkout, source = "HEAD"): Promise<Inspection> {
  return overwrittenWork(checkout, { source: source === "-" ? "@{-1}" : source, drops: "both" });
}

/** `checkout -B` and `switch -C` move a branch that exists. */
function recreated(checkout: Checkout, branch?: string, start = "HEAD"): Promise<Inspection> | undefined {
  return branch === undefined ? undefined : strandedCommits(checkout, [branch], start);
}

/** What `git checkout` or `git switch` leaves behind on a detached HEAD. An orphan branch keeps no commit. */
function switchLoss(given: Arguments, checkout: Checkout): Promise<Inspection> {
  return leftBehind(checkout, given.last("orphan") === undefined ? (given.operands[0] ?? "HEAD") : undefined);
}

/** Whether `git checkout` moves HEAD, where it could also restore files. */
async function switches({ operands, operandsBeforeDashes }: Arguments, checkout: Checkout): Promise<boolean> {
  const [name = "HEAD"] = operands;
  if (operands.length > Math.min(operandsBeforeDashes ?? 1, 1)) return false;
  if (name === "-" || (await checkout.commitOf(name))) return true;
  return [...(await checkout.refs()).values()].some(
    ({ target }) => target.replace(/^refs\/remotes\/[^/]+\//, "") === name,
  );
}

export async function checkoutLoss(given: Arguments, checkout: Checkout): Promise<Inspection> {
  const movesHead = await switches(given, checkout);
  return allLosses(
    filesLoss(given, checkout),
    recreated(checkout, given.last("B"), given.operands[0]),
    movesHead ? switchLoss(given, checkout) : undefined,
  );
}

const rebaseLoss: Loss = (given, checkout) => {
  const [upstream = "@{upstream}", branch] = given.operands;
  const onto = given.last("onto");
  return allLosses(
    onto === undefined ? undefined : skippedCommits(checkout, { onto, upstream, branch }),
    // Rebasing another branch onto a detached HEAD keeps that one's commits.
    branch === undefined || branch === "HEAD" ? undefined : leftBehind(checkout, onto ?? upstream),
  );
};

async function resetLoss(given: Arguments, checkout: Checkout): Promise<Inspection> {
  const [target] = given.operands;
  // After a soft or mixed reset, what the commits changed is still in the files.
  if (!["hard", "merge", "keep"].some((mode) => given.isOn(mode))) return {};
  return allLosses(
    given.isOn("hard") ? forcedTo(checkout, target) : undefined,
    given.isOn("merge") ? overwrittenWork(checkout, { drops: "staged" }) : undefined,
    target ? strandedCommits(checkout, [(await checkout.currentBranch()) ?? "HEAD"], target) : undefined,
  );
}

const branchLoss: Loss = (given, checkout) => {
  const isAny = (...names: string[]): boolean => names.some((name) => given.isOn(name));
  const { operands } = given;
  if (!isAny("force", "D", "M", "C") || isAny("remotes") || operands.length === 0) return undefined;
  if (isAny("delete", "D")) return strandedCommits(checkout, operands);
  if (!isAny("move", "M", "copy", "C")) return recreated(checkout, operands[0], operands[1]);
  return recreated(checkout, operands.at(-1), operands.at(-2));
};

/** A command that can stop at a conflict, and be given up. */
function resumable(head: string, flags: string, lossOf?: Loss): Subcommand {
  return discards(`abort continue quit ${flags}`, (given, checkout) =>
    given.isOn("abort") || given.isOn("skip") ? abandonedWork(checkout, head) : lossOf?.(given, checkout),
  );
}

/** `git checkout` switches branches, or restores files from the index or from a commit. */
async function filesLoss(given: Arguments, checkout: Checkout): Promise<Inspection> {
  const { operands, operandsBeforeDashes } = given;
  const [first] = operands;
  const namesCommit =
    first !== undefined &&
    (operandsBeforeDashes ?? Number(first === "-" || Boolean(await checkout.commitOf(first)))) > 0;
  const paths = operands.slice(namesCommit ? 1 : 0);
  // A lone name that is no commit here can still be a remote's branch.
  const maySwitch = paths.length === 0 || (operands.length === 1 && operandsBeforeDashes === undefined);
  if (given.isOn("force") && maySwitch) return forcedTo(checkout, first);
  if (paths.length === 0) return {};
  return overwrittenWork(
    checkout,
    namesCommit ? { paths, source: first, drops: "both" } : { paths, drops: "unstaged" },
  );
}

export const DISCARDS: Subcommands = {
  switch: discards(
    "c|create= C|force-create= d|detach f|force discard-changes m|merge t|track? no-track orphan= q|quiet",
    (given, checkout) =>
      allLosses(
        given.isOn("force") || given.isOn("discard-changes")
          ? forcedTo(checkout, given.operands[0])
          : undefined,
        recreated(checkout, given.last("force-create"), given.operands[0]),
        switchLoss(given, checkout),
      ),
  ),
  restore: discards("s|source= S|staged W|worktree ours theirs m|merge q|quiet", (given, checkout) => {
    const paths = given.operands;
    const source = given.last("source");
    if (!given.isOn("staged")) return overwrittenWork(checkout, { paths, source, drops: "unstaged" });
    return given.isOn("worktree") ? overwrittenWork(checkout, { paths, source, drops: "both" }) : undefined;
  }),
  reset: discards("soft mixed hard keep merge q|quiet", resetLoss),
  branch: discards(
    `a|all r|remotes l|list v|verbose q|quiet show-current ${REFS}
    no-color d|delete D m|move M c|copy C f|force t|track? no-track u|set-upstream-to=
    unset-upstream`,
    branchLoss,
  ),
  merge: resumable("MERGE_HEAD", `${MERGE} m|message=`),
  rebase: resumable(
    "REBASE_HEAD",
    "skip onto= autostash no-autostash X|strategy-option= q|quiet",
    rebaseLoss,
  ),
  "cherry-pick": resumable("CHERRY_PICK_HEAD", "skip x n|no-commit m|mainline= no-edit allow-empty"),
  revert: resumable("REVERT_HEAD", "skip n|no-commit m|mainline= no-edit"),
  rm: discards("cached r f|force n|dry-run q|quiet ignore-unmatch", (given, checkout) =>
    given.isOn("force") && !given.isOn("cached") && !given.isOn("dry-run")
      ? overwrittenWork(checkout, { paths: given.operands, drops: "both" })
      : undefined,
  ),
  clean: discards("n|dry-run f|force d x X e|exclude= q|quiet", (given, checkout) => {
    if (given.isOn("dry-run")) return undefined;
    const flags = given.flags
      .filter(({ name }) => name !== "quiet")
      .map(({ name, value }) => (name === "exclude" ? `--exclude=${value}` : `-${name[0]}`));
    return cleanedFiles(checkout, ["--dry-run", ...flags, "--", ...given.operands]);
  }),
  "stash drop": discards("q|quiet", ({ operands: [entry = "0"] }, checkout) =>
    droppedStashes(checkout, entry),
  ),
  "stash clear": discards("", (_given, checkout) => droppedStashes(checkout)),
};
