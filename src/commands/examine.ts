import { spell, type TypedPermission } from "../permissions/language.js";
import { mergeNeeds, toRead } from "../permissions/needs.js";
import { enforce, judge } from "../pipeline/authorize.js";
import type { Call } from "../pipeline/call.js";
import { type Reads, rememberReads, repoKey } from "../pipeline/exposure.js";
import { assess, type Prepared } from "../pipeline/prepare.js";
import type { CommandOptions } from "./command-options.js";
import { isAlreadySo } from "./gh-items.js";
import type { Sight } from "./gh-replaced.js";
import { sightOf } from "./gh-seen.js";
import { clonedRepos } from "./git-remotes.js";
import { HELP } from "./help.js";
import { Lookups, repoOfNeed } from "./lookups.js";
import { outgoingOf } from "./outgoing.js";
import { refuseOutsidersText } from "./outsiders.js";
import { type Command, withFlags } from "./parse.js";
import { unsupported } from "./refusal.js";
import { settingOf } from "./setting.js";
import type { Effect, Inspection } from "./types.js";

const MOST_NEEDS = 100;

export interface PreparedCommand extends Prepared {
  effect: Effect;
  reads: Reads;
  /** The arguments to run: those of the line, pinned to what was shown. */
  args: string[];
  /** The text of `--body`, `--notes` or their files. */
  body?: string;
  sight: Sight;
  /** The issues or pull requests are already as it would leave them, so it is not run. */
  isSkipped: boolean;
}

export interface Examination extends CommandOptions {
  /** Sees what the command would touch before any of its files is opened, and throws to refuse it. */
  confine?(effect: Effect): Promise<void>;
  /** Sees the arguments and body files of a write, and throws to refuse it. */
  checkProse?(texts: string[]): void;
  /** A refusal by the policy is reported in the plan, and not thrown. */
  isPlan?: boolean;
  /** The tool runs it, and not the host. */
  isRunByUs?: boolean;
  /** Said in the preview. */
  notes?: string[];
}

async function isAlreadyDone(
  call: Call,
  lookups: Lookups,
  { name, given }: Command,
  needs: TypedPermission[],
  body: string | undefined,
): Promise<boolean> {
  if (
    needs.length === 0 ||
    !needs.every(({ action, issue, pr }) => action === "gh.update" && (issue ?? pr ?? "*") !== "*")
  )
    return false;
  // Skipping the write gives away the item's state, so it is only for an agent that may read the item.
  const reading = await judge(call, needs.map(toRead));
  if (reading.rulings.some(({ decision, spends }) => decision !== "allow" || spends)) return false;
  const [, , verb = ""] = name.split(" ");
  for (const need of needs) {
    if (!isAlreadySo(verb, given, await lookups.item(need), repoOfNeed(need), body)) return false;
  }
  return true;
}

/** Whether a command reads the files or commits of the checkout, which may be those of a private repository. */
function usesClone(
  { program, name, subcommand }: Command,
  { textFiles = [], assets = [] }: Effect,
  { text }: Inspection,
): boolean {
  if (program === "gh") return textFiles.length + assets.length > 0 || text !== undefined;
  return subcommand !== HELP && name !== "git clone";
}

/** A command's `prepare`: works out all that it would do and send, and judges that. */
export async function examine(call: Call, command: Command, options: Examination): Promise<PreparedCommand> {
  const { connection, limits } = call.client;
  refuseOutsidersText(call, command);
  const lookups = new Lookups(call);
  const setting = { ...settingOf(connection.host, limits, options), lookups, confine: options.confine };
  const effect = await command.subcommand.effect(command.given, setting);
  const needs = mergeNeeds(effect.needs);
  if (needs.length > MOST_NEEDS)
    throw unsupported(`A command that needs over ${MOST_NEEDS} permissions`, "Split it.");
  await options.confine?.(effect);

  // A call that the policy stops has nothing more looked up for it, and so learns nothing from the errors.
  const verdict = await judge(call, needs);
  if (!options.isPlan) await enforce(call, verdict);
  const goesOn = verdict.decision === "allow" || verdict.decision === "ask";
  const { reads, warnings } = await lookups.confirm(goesOn ? needs : []);
  const outgoing = goesOn ? await outgoingOf(effect, setting.checkout, limits) : [];
  const inspection = (goesOn && (await effect.inspect?.(lookups.sourceOf))) || {};
  const prose = outgoing.flatMap(({ isProse, texts }) => (isProse ? texts.map(({ text }) => text) : []));
  const body = prose.at(-1) ?? command.given.last("body") ?? command.given.last("notes");
  const { isRunByUs = false } = options;
  const sight = goesOn ? await sightOf({ call, command, effect, verdict, lookups, body, isRunByUs }) : {};
  // Placeholders are refused, except in a body that replaces another: `sightOf` has put their text back.
  const unfilled = sight.pins ? [command.given.last("title") ?? ""] : [...command.args, ...prose];
  if (command.subcommand.kind === "write") options.checkProse?.(unfilled);
  if (goesOn && usesClone(command, effect, inspection)) {
    const cloned = [...(await clonedRepos(setting))].filter(([key]) => !reads.has(key));
    // A write sends what it reads at once, so the guard must know of that before it judges.
    if (command.subcommand.kind === "write") await rememberReads(call, verdict.memory, new Map(cloned));
    else for (const [key, visibility] of cloned) reads.set(key, visibility);
  }
  const isSkipped = goesOn && (await isAlreadyDone(call, lookups, command, needs, sight.pins?.body ?? body));
  const isIdle = isSkipped || (goesOn && effect.changesNothing === true);

  const repos = [...new Set(needs.map(repoKey))];
  const pull = effect.pull && { head: effect.pull.head.sha, base: effect.pull.base.ref };
  const words = [command.program, ...command.args];
  const input = { command: command.line, ...(repos.length === 1 && { repo: repos[0] }) };
  const pins = (inspection.pins || sight.pins) && { ...inspection.pins, ...sight.pins };
  const binds = [inspection.binds, sight.binds].filter(Boolean).join() || undefined;
  const sends = outgoing.map(({ identity }) => identity);
  // An approval that version 0.1.0 saved has a digest made without looking up the pull request of a branch.
  const former =
    effect.resolved && call.approved !== undefined
      ? await Promise.resolve(
          command.subcommand.effect(command.given, { ...setting, lookups: undefined }),
        ).catch(() => effect)
      : effect;
  const draft = {
    summary: `Run ${command.name}${repos.length > 0 ? ` on ${repos.join(", ")}` : ""}`,
    preview: [
      { label: "Command", text: command.line },
      { label: "Pull request", value: effect.resolved && `#${effect.resolved}` },
      { label: "Head commit", value: pull?.head },
      { label: "Base branch", value: pull?.base },
      ...(inspection.preview ?? []),
      ...outgoing.flatMap(({ preview }) => preview),
      ...(sight.preview ?? []),
      ...(options.notes ?? []).map((note) => ({ note })),
      { note: isIdle ? "It changes nothing on GitHub." : undefined },
    ],
    payload: {
      words,
      permissions: needs.map(spell),
      pull,
      sends,
      binds,
      isIdle: isIdle || undefined,
    },
    formerPayload: {
      words,
      permissions: mergeNeeds(former.needs).map(spell),
      pull: former.pull && pull,
      sends,
    },
    warnings: isIdle
      ? []
      : [...warnings, ...[inspection, sight, effect].flatMap((one) => one.warnings ?? [])],
    risks: isIdle ? [] : inspection.risks,
    // Values are also given alone, since the search for keys would miss one that is glued to a flag: `-bAKIA…`.
    newText: [
      ...words,
      ...command.given.flags.map(({ value }) => value),
      inspection.text ?? "",
      ...outgoing.flatMap(({ texts }) => texts),
    ],
    waitingMerges: inspection.waitingMerges,
    merging: inspection.merging,
    paths: [...(inspection.paths ?? []), ...outgoing.flatMap(({ paths }) => paths ?? [])],
  };
  const assessed = await assess(call, { input, draft, needs: isIdle ? [] : needs });
  // Version 0.1.0 asked about writes that change nothing too, so it may have saved an approval of one.
  const mayBeFormer = isIdle && (call.approved ?? assessed.proposal.digest) !== assessed.proposal.digest;
  return {
    ...(mayBeFormer ? await assess(call, { input, draft, needs }) : assessed),
    effect,
    reads,
    args:
      inspection.pinnedArgs ??
      (pins || effect.resolved ? withFlags(command, pins ?? {}, effect.resolved?.toString()) : command.args),
    body,
    sight,
    isSkipped,
  };
}
