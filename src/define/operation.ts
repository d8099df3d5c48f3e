import type * as z from "zod";
import type { Reader, Transport, Writer } from "../core/api.js";
import type { GitHubError } from "../core/errors.js";
import type { Limits } from "../core/limits.js";
import type { Repo } from "../core/names.js";
import type { Chunks, Page } from "../core/sequence.js";
import type { Problem } from "../core/wording.js";
import type { TypedPermission } from "../permissions/language.js";
import type { Scope } from "../permissions/needs.js";
import type { Access, PermissionScope, WriteKind } from "../permissions/types.js";
import type { PreviewPart } from "../render/preview.js";
import type { View } from "../render/sections.js";
import type { JobPreset } from "./presets.js";
import type { Seen } from "./seen.js";

/** Where a call acts. */
export interface Target {
  /** The input's repository or the default one. An operation that `spansRepos` must read its input instead. */
  readonly repo: Repo;
  readonly defaultRepo?: Repo;
}

/** What it takes to read from a repository. Reading, planning and sending all have it. */
export interface Source {
  readonly api: Reader;
  readonly repo: Repo;
  readonly limits: Limits;
}

/** The commit that a branch or tag stood for when a write was planned. */
export interface StartingPoint {
  ref: string;
  commit: string;
}

/** What a read or a plan can use. It cannot write. */
export interface Context extends Target, Source {
  readonly signal?: AbortSignal;
  readonly transport?: Transport;
  /** The input came from a model, which saw rendered text and not exact data. */
  readonly forModel: boolean;
  /** Whether `outsiders: "withhold"` keeps this text, which `api` gave in this call, from the caller. */
  withholds(text: string): Promise<boolean>;
  /** What the caller has been shown in this conversation. */
  readonly seen: Seen;
  /** In `plan`: the commit that an earlier plan of this write gave as its `start` for this ref. */
  shownCommit?(ref: string): string | undefined;
  /** In `plan`: the `isFallback` of an earlier plan of this write, which a new plan must keep to. */
  readonly wasFallback?: boolean;
  /** @internal In `plan`: other writes are planned at the same moment, so a small query would share their request. */
  readonly isInBatch?: boolean;
  /** The needs that were let through. With `spansRepos` they are narrowed to the policy, and say where to look. */
  readonly authorized: readonly TypedPermission[];
  /** Whether this call may reveal something. If so, it counts as read for the private-to-public guard. */
  admit(permission: TypedPermission, isPrivate?: boolean): boolean;
  /** Whether the fence or a `deny` rule hides any part of this, in which case GitHub's totals say too much. */
  isPartlyHidden(permission: TypedPermission): boolean;
}

/** Something long, from which a call takes one page. */
export interface Sequence<Piece> {
  /** The pieces, from the start or from an earlier chunk's `next`. Earlier pages took the first `skip` of them. */
  chunks(from: string | undefined, pageSize: number, skip: number): Chunks<Piece>;
  /** How a piece will be shown, which is how it counts against a tool's budget. */
  view(piece: Piece): View;
  /** The most pieces to take. */
  limit?: number;
  /** What `chunks` is asked for, unless a cursor remembers another size. Default 100. */
  pageSize?: number;
  /** Characters to keep free for a heading. */
  reserve?: number;
}

/** A short text that a read leaves for the next with the same input. It is kept in memory, and may be lost. */
export interface Note {
  /** The text that was left, if it is still there. */
  get(): string | undefined;
  /** Leaves this text in place of any earlier one. */
  set(text: string): void;
}

/** What a read can use. */
export interface ReadContext extends Context {
  /** Takes one page, starting at the call's cursor. Call it at most once. */
  take<Piece>(sequence: Sequence<Piece>): Promise<Page<Piece>>;
  /** The call came with a cursor. */
  readonly continued: boolean;
  readonly note: Note;
  /**
   * For something that fills many pages: gives what `work` gave for the page before, if GitHub confirms the answers
   * behind it. `work` may depend only on the input, `name` and `api`, and may neither download nor `admit`.
   */
  resume<Value>(name: string, work: () => Promise<Value>): Promise<Value>;
}

/** What the sending step of a write can use. */
export interface SendContext extends Source {
  readonly api: Writer;
  /** For what this write creates, so that a later one notices a person's edit to it. */
  readonly seen: Pick<Seen, "show">;
  readonly signal?: AbortSignal;
  /** Records a step that took effect, such as "added the labels". If a later one fails, the error lists it. */
  landed(step: string): void;
  /** Says that no request so far has left an effect, so that the write can be sent again if it fails now. */
  leftNoEffect(): void;
  /** Whether a recent write, of any client that shares the store, returned this `url`, so that it is no sign of the present one. */
  wasReported(url: string): Promise<boolean>;
}

/** A pull request that GitHub will merge by itself: its auto-merge is on, or it is in a merge queue. */
export interface WaitingMerge {
  /** `owner/name`. */
  repo: string;
  number: number;
}

/** What a write intends. */
export interface Draft<Payload> {
  /** One line of plain text. */
  summary: string;
  /** Everything in the payload that a person needs to see. Existing content belongs here only if it may be read. */
  preview: PreviewPart[];
  /**
   * Plain JSON, and all that `send` gets. An approval holds while it stays equal, so it must carry what may not
   * change meanwhile (the head commit, the base branch's name) and nothing that may.
   */
  payload: Payload;
  /** Keys of the payload that may change after all, such as the tip of a base. `send` gets their latest values. */
  floating?: string[];
  /** @internal The payload as version 0.1.0 had it, where that differs. An approval saved for that one still holds. */
  formerPayload?: unknown;
  /** What it builds on. An approval holds for this commit, and `shownCommit` gives it back when the write is planned again. */
  start?: StartingPoint;
  /** It will be made in a lesser way, which its preview names, since the usual one is out of reach for now. */
  isFallback?: boolean;
  /**
   * Names something that only one write may change at a time, such as a keyed comment. A write that finds another with
   * this name in flight waits for it, and is then planned afresh.
   */
  lock?: string;
  /** @internal It is planned again once it holds its `lock`, in case another write came and went meanwhile. */
  isPlannedUnderLock?: boolean;
  /** The payload rests on nothing that can change on GitHub, so it is not planned again after waiting in the queue. */
  cannotGoStale?: boolean;
  /** @internal Its next plan keeps what this one read, so those reads are not begun again for it. */
  keepsReads?: boolean;
  /** @internal It changes what a name stands for, so the later writes of its batch must look their names up again. */
  changesNames?: boolean;
  /** Permissions that only planning could tell. */
  permissions?: TypedPermission[];
  warnings?: string[];
  /** The `owner/name` of a private repository that this makes. The private-to-public guard cannot look that up yet. */
  createsPrivate?: string;
  /** What it writes to is no repository, and is private, as a project can be. */
  isPrivate?: boolean;
  /** The text that the credentials guard checks. Default: every string in the input. `place` names it in a refusal. */
  newText?: (string | { place: string; text: string })[];
  /** Reasons to ask a person even if the policy allows the write, such as work that it would discard. */
  risks?: string[];
  /** Those whose branch or base it changes. Default: GitHub is asked about each branch that it needs `git.update` on. */
  waitingMerges?: WaitingMerge[];
  /** @internal The branch that a merge moves now, or the head of a pull request whose later merge it starts or redirects. */
  merging?: { repo: string; branch: string; isLater: boolean };
  /** The paths that it changes or brings in, for the workflow guard. */
  paths?: string[];
}

/** A zod object that turns what a caller gives into what the operation gets. */
export type ObjectInput<Input, Given = unknown> = z.ZodObject & z.ZodType<Input, Given>;

/** What a permission's keys hold for one input: a number, a branch, or a workflow file and its ref. */
export type Naming<Input> = "*" | ((input: Input) => string | number | readonly string[]);

/**
 * The permissions that a call needs, by kind. One with `when` is needed for some inputs only, and `"planned"` is one
 * that only the plan can name. `item` stands for `issue` or `pr`, whichever the number turns out to be.
 * @example
 * ```ts
 * permissions: { "gh.update issue": ({ number }) => number, "git.read contents": "*" }
 * ```
 */
export type Requirements<Input> = {
  [Kind in Access | `gh.${"read" | "update" | "moderate"} item`]?:
    | Naming<Input>
    | "planned"
    | {
        /** Whether this input needs it. */
        when?(input: Input): unknown;
        /** What it is needed on. */
        on: Naming<Input>;
        /**
         * The kinds of write that it makes, for rules with `only`. With `"planned"`, the plan's `permissions` name
         * them. Without any, it is refused wherever a policy has narrowed this permission.
         */
        kinds?: readonly WriteKind[] | ((input: Input) => readonly WriteKind[]) | "planned";
        /** Beside a function for `kinds`: every call makes one of these, so a policy that permits none hides the tool. */
        alwaysOneOf?: readonly WriteKind[];
      };
};

/** What reads and writes both say of themselves. */
export interface Description<Input> {
  /** What a model is told. Every word is paid for on every turn. */
  description: string;
  /** More for people, in TSDoc and the reference. */
  details?: string;
  /**
   * What the compact tools say of it in place of `description`: only what its name and fields leave unsaid, which may
   * be nothing. With one, they also leave it to the fields' names to tell which are flags and lists.
   */
  brief?: string;
  /** The sets of tools that hold it, besides `core`, `all` and `read`. */
  presets?: JobPreset[];
  /** False leaves it out of `core`, the default set of tools, as something that everyday jobs do not need. */
  inCore?: boolean;
  /** What a fine-grained token needs, such as `Pull requests: write`. */
  tokenScopes?: string;
  /** The places that it reads, where that is not one repository. `repo` is then neither added nor filled in. */
  spansRepos?(input: Input, target: Target): Scope[];
  /**
   * Problems between fields, each as `{ path, message }`, or as `field: problem` for short.
   * @param input Without the fields that are invalid in themselves.
   * @param invalid Their names, so that they are not also called missing.
   */
  check?(input: Partial<Input>, invalid: readonly string[]): (Problem | string)[];
  /** Optional fields that the operation's own tool insists on. */
  requiredOfModels?(input: Partial<Input>): string[];
}

/** What `defineRead`, `defineWrite` and `defineList` all take. */
export interface Declaration<Input, Given = unknown, On extends PermissionScope = PermissionScope>
  extends Description<Input> {
  /** A zod object, or a function that builds one when it is first needed. Unknown keys are refused. */
  input?: ObjectInput<Input, Given> | (() => ObjectInput<Input, Given>);
  /** With `"repo"`, the default, `repo` is added to the input. With `"org"`, the input must have an `org`. */
  scope?: On;
  /** Default: the operation's own name, such as `deploys.start`, in its scope. */
  permissions?: Requirements<Input> | ((input: Input, target: Target) => TypedPermission[]);
}

/** A declaration with its defaults filled in. */
export interface Defined<Input, Given> extends Description<Input> {
  readonly input: ObjectInput<Input, Given>;
  scope: PermissionScope;
  /** It declared no permissions, so its name is its action. */
  hasOwnAction: boolean;
  /** It came from `createGitHub({ operations })`, and is not built in. */
  isUsers?: true;
  /** For a permission that `only` can narrow: every call that needs it makes one of these kinds of write. */
  kindsByAccess: Partial<Record<Access, readonly WriteKind[]>>;
  /** The kinds of permission without which no call can succeed. An inner list holds alternatives. */
  access: (Access | Access[])[];
  /** What this input needs, as far as can be told before planning. */
  permissions(input: Input, target: Target): TypedPermission[];
}

/** What `defineRead` and `defineList` give. */
export interface ReadOperation<Input = unknown, Output = unknown, Given = unknown>
  extends Defined<Input, Given> {
  kind: "read";
  /** It passes each item through `admit`, so a `deny` on some items does not refuse the call. */
  filters?: boolean;
  /** False if a `next` in its output is only data. */
  readonly givesCursors?: boolean;
  /** As declared. */
  read(input: Input, context: ReadContext): Promise<Output>;
  /** As declared, or the output as JSON. */
  render(output: Output, input: Input, page: { continued: boolean }): View;
}

/** Lets a batch send several writes in a single request: those of every operation that declares this same object. */
export interface Together<Payload, Output> {
  /** Whether this payload can share a request. */
  fits(payload: Payload): boolean;
  /**
   * Gives each payload's output, in order. One left undefined, or all of them if this throws, is then sent alone. So
   * for a write that may have landed and is not safe to repeat, give the error in place of its output.
   */
  send(payloads: readonly Payload[], context: SendContext): Promise<(Output | GitHubError | undefined)[]>;
}

/** What `defineWrite` gives. */
export interface WriteOperation<Input = unknown, Output = unknown, Payload = unknown, Given = unknown>
  extends Defined<Input, Given> {
  kind: "write";
  destructive?: boolean;
  idempotent?: boolean;
  together?: Together<Payload, Output>;
  /** As declared, with a preview. */
  plan(input: Input, context: Context): Promise<Draft<Payload>>;
  /** As declared. */
  send(payload: Payload, context: SendContext): Promise<Output>;
  /** As declared, or the output as JSON. */
  render(output: Output): View;
}

/** A read or a write. */
export type Operation = ReadOperation | WriteOperation;
