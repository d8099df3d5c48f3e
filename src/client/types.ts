import type { Transport } from "../core/api.js";
import type { ApprovalOutcome, GitHubEvent, Mode } from "../core/events.js";
import type { Limits } from "../core/limits.js";
import type { Store } from "../core/store.js";
import type { Permission } from "../permissions/language.js";
import type { Policy } from "../permissions/policy.js";

/** What every method takes after its input. */
export interface CallOptions {
  /** Aborts the call, including any wait. */
  signal?: AbortSignal;
  /** A write with this id is sent at most once in 24 hours. The same id and input again gives the first outcome. */
  callId?: string;
  /** Tells apart calls that share a `callId`, for a model that reuses its ids. Adapters set it. */
  callScope?: string;
  /** The `digest` of a plan that a person approved. It stands in for the hook, never for the policy. */
  approved?: string;
}

/** What a call would do. */
export interface Proposal {
  /** Such as `reviews.submit`. */
  operation: string;
  /** One line of plain text. */
  summary: string;
  /** Markdown that shows everything that will be sent, with hidden text made visible. */
  preview: string;
  /** The permissions being asked for. When all are held, those that the call uses to write. */
  permissions: string[];
  /** What deserves a second look, such as a write to the default branch. */
  warnings: string[];
  /** Covers the operation, host, repository, payload and guard findings. */
  digest: string;
}

/** The result of a dry run. */
export interface Plan extends Proposal {
  /** What the policy and the guards would do with the call. */
  decision: Mode;
  /** Set if the client has an `approve` hook, which then does the asking. */
  hasHook?: true;
}

/** What the `approve` hook is asked. It is frozen: what is approved is what is sent. */
export interface ApprovalRequest extends Proposal {
  /** The call's validated input. */
  input: Readonly<Record<string, unknown>>;
  /** Fires when the call is aborted, so that a prompt can close. */
  signal: AbortSignal;
}

/** Asks a person. `true` means `"allowed-once"`. Any value but the two that allow, or a throw, refuses. */
export type ApproveHook = (
  request: ApprovalRequest,
) => ApprovalOutcome | boolean | Promise<ApprovalOutcome | boolean>;

/** The options of `createGitHub`. An unknown key is an error. */
export interface GitHubOptions {
  /** A token, or a function called as needed and once more after a 401. Default: `GH_TOKEN`, then `GITHUB_TOKEN`. */
  token?: string | (() => string | Promise<string>);
  /** The web or API URL of github.com, a ghe.com tenant or Enterprise Server. Plain HTTP only on loopback. */
  baseUrl?: string;
  /** Replaces the global `fetch`. */
  fetch?: typeof fetch;
  /** `ghCli()`, in place of `token`, `baseUrl` and `fetch`. */
  transport?: Transport;
  /** `owner/name`, used when a call omits `repo`. A default, not a fence. */
  defaultRepo?: string;
  /** What may be done. By default reads run and writes ask. */
  policy?: Policy;
  /** Asks a person. Without it, a call that the policy would ask about is refused. */
  approve?: ApproveHook;
  /** Holds the cache, pauses, pending plans and once-only records. Default: a `memoryStore()` of the client's own. */
  store?: Store;
  /** Keeps later grants and the guards' memory in the store under this id, for 30 days after they last change. */
  conversationId?: string;
  /** Told of each decision, approval, write and request. It never sees a token, and cannot fail a call. */
  onEvent?: (event: GitHubEvent) => void;
  /** Bounds on pages, output, time and bytes. */
  limits?: Partial<Limits>;
}

/** Lets the host see and change what is granted. */
export interface PermissionControl {
  /** What the policy and the grants would decide now. Only `"allow"` means that the permission is held. */
  check(permission: Permission): Promise<Mode>;
  /** What is held: the policy's `allow` and later grants, in canonical spelling. */
  list(): Promise<string[]>;
  /** Grants a permission for the life of the client or its conversation. Fails if the policy denies all of it. */
  grant(permission: Permission): Promise<void>;
  /** Withdraws every later grant that overlaps this permission. The policy's own `allow` stays. */
  revoke(permission: Permission): Promise<void>;
}

/** The options of `github.instructions`. */
export interface InstructionOptions {
  /** Adds the rules for `gh` and `git` commands. */
  commands?: boolean;
}
