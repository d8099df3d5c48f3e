import type { Host } from "../core/api.js";
import type { Repo } from "../core/names.js";
import type { Search } from "../define/lost-answer.js";
import type { Source, WaitingMerge } from "../define/operation.js";
import type { Merging } from "../operations/common/waiting-merges.js";
import type { RawPullItem } from "../operations/items/item.js";
import type { TypedPermission } from "../permissions/language.js";
import type { PreviewPart } from "../render/preview.js";
import type { Checkout } from "./checkout.js";
import type { CommandOptions } from "./command-options.js";
import type { Arguments } from "./flags.js";
import type { Lookups } from "./lookups.js";

/** The surroundings in which a command is examined. */
export interface Setting extends Pick<CommandOptions, "branchExists"> {
  host: Host;
  env: NodeJS.ProcessEnv;
  checkout: Checkout;
  /** Absent for `permissionsForCommand`, which has no client to ask GitHub with. */
  lookups?: Lookups;
  /** Throws if one of these files may not be used. */
  confine?(effect: Effect): Promise<void>;
}

/** What a push would send. */
export interface Push {
  /** `from` is the remote's commit, and `to` ours. Each is absent when unknown. */
  updates: { branch: string; from?: string; to?: string }[];
  /** Commits that the remote is known to have. */
  known: string[];
}

/** What looking at GitHub or at the checkout tells of a command that the policy lets go on. */
export interface Inspection {
  /** The paths that it brings in, for the guards. */
  paths?: string[];
  /** As in an operation's draft. */
  waitingMerges?: WaitingMerge[];
  merging?: Merging;
  /** Reasons to ask a person, whatever the policy says. */
  risks?: string[];
  warnings?: string[];
  preview?: PreviewPart[];
  /** Text that it sends and that the line does not show. */
  text?: string;
  /** What else an approval is bound to. */
  binds?: string;
  /** Flags that make gh act on the commit that was shown. */
  pins?: Record<string, string | undefined>;
  /** Arguments that do the same to the commit that was shown, where the subcommand has no flag for that. */
  pinnedArgs?: string[];
}

/** What is added to a read's output. */
export interface Afterword {
  notes: string[];
  /** In place of a 0 that would mislead. */
  exitCode?: number;
}

/** All that a command would do. */
export interface Effect {
  needs: TypedPermission[];
  /** Files whose text it sends. */
  textFiles?: string[];
  /** Files that it uploads as they are. */
  assets?: string[];
  /** Other paths that it reads or writes. */
  paths?: string[];
  /** A folder into which it writes files whose names others chose. */
  fills?: string;
  push?: Push;
  /** The pull request whose head and base an approval is bound to. */
  pull?: RawPullItem;
  /** The number of the pull request that the line names by its branch. */
  resolved?: number;
  /** @param sourceOf Reads a repository with the client's token. */
  inspect?(sourceOf: (repo: Repo) => Source): Promise<Inspection>;
  /** Reads what the output leaves out, once the command has run. */
  afterword?(sourceOf: (repo: Repo) => Source): Promise<Afterword>;
  /** How to find what it posts, should GitHub's answer be lost. */
  posted?: {
    repo: Repo;
    find(source: Source, body: string, search: Search): Promise<{ html_url: string } | undefined>;
  };
  /** It is a write that would leave GitHub as it is. */
  changesNothing?: boolean;
  warnings?: string[];
  /** It prints other people's Markdown. */
  printsProse?: boolean;
}

/** One row of a table of subcommands. */
export interface Subcommand {
  /** `write` changes GitHub, and `local` only this machine. */
  kind: "read" | "local" | "write";
  /** Separated by spaces: `b|body=` takes a value, `stat?` may have one attached, and `draft` is a switch. */
  flags: string;
  /** The fewest and the most operands. Any number by default. */
  operands?: [fewest: number, most: number];
  effect(given: Arguments, setting: Setting): Effect | Promise<Effect>;
}

export type Subcommands = Record<string, Subcommand>;
