import { deferring } from "../core/deferred.js";
import { invalidInput } from "../core/errors.js";
import { type ListedOperation, type OperationModules, ownActionsOf } from "../define/named.js";
import { explainPolicy } from "../permissions/instructions.js";
import type { Client } from "../pipeline/call.js";
import { localConversation, storedConversation } from "../pipeline/conversation.js";
import { processStore } from "../pipeline/process-store.js";
import type {
  ApplyOptions,
  BatchCall,
  BatchOutcome,
  CallOptions,
  CompletePlan,
  Plan,
} from "../pipeline/types.js";
import { memoryStore } from "../stores/memory.js";
import { connect } from "../transport/connection.js";
import type { Modules, PlanModules } from "./api.generated.js";
import { CATALOG } from "./catalog.generated.js";
import { readOptions } from "./options.js";
import { readOwnOperations } from "./own-operations.js";
import type { OwnMethods } from "./own-types.js";
import { createPermissionControl } from "./permission-control.js";
import type { GitHubOptions, InstructionOptions, PermissionControl } from "./types.js";

/** A GitHub client. Every method validates its input, obeys the policy, and throws only `GitHubError`. */
export interface GitHub extends Modules {
  /** A dry run of each write. It sends no write and asks nobody. */
  readonly plan: PlanModules & {
    /** The dry run of a batch: one plan, with one preview. */
    batch(calls: readonly BatchCall[], options?: CallOptions): Promise<CompletePlan>;
  };
  /**
   * Sends up to 100 independent writes with one question, and gives an outcome for each. One that fails does not stop
   * the others, and repeating the call sends only those that did not land.
   * @throws `GitHubError`, having sent nothing, if an input is invalid or the question is refused.
   * @example
   * await github.batch([3, 5].map((number) => ({ operation: "issues.update", input: { number, addLabels: ["bug"] } })));
   */
  batch(calls: readonly BatchCall[], options?: CallOptions): Promise<BatchOutcome[]>;
  /** Sends each of these plans, and gives an outcome for each write. A retry sends only those that did not land. */
  apply(plans: readonly Plan[], options?: ApplyOptions): Promise<BatchOutcome[]>;
  /**
   * Sends a saved plan that a person approved, once, under this client's policy. It gives what the method would.
   * @throws `GitHubError` with `stale` if the plan was altered, has expired, was applied before or no longer holds.
   */
  apply(plan: Plan, options?: ApplyOptions): Promise<unknown>;
  /** Lets the host see and change what is granted. */
  readonly permissions: PermissionControl;
  /** A short text for a system prompt, which explains the policy to a model. */
  instructions(options?: InstructionOptions): string;
}

type Method = (input?: unknown, options?: CallOptions) => Promise<unknown>;

const clients = new WeakMap<GitHub, Client>();

/** What tools and commands work with. Keeping it off the object leaves nothing to log or tamper with. */
export function clientOf(github: GitHub): Client {
  const client = clients.get(github);
  if (!client) throw invalidInput("expected the client that createGitHub returned.");
  return client;
}

/** The built-in operations, and the client's own. */
export function operationsOf(client: Client): ListedOperation[] {
  return [...CATALOG, ...client.ownOperations];
}

const withMethods = deferring(() => import("./methods.js"));

function methodsOf(client: Client): Omit<GitHub, "permissions" | "instructions"> {
  const bound = (name: keyof typeof import("./methods.js")): ((...args: unknown[]) => Promise<unknown>) =>
    withMethods((methods, ...args: unknown[]) => Reflect.apply(methods[name], undefined, [client, ...args]));
  const [perform, plan] = [bound("perform"), bound("plan")];
  const modules: Record<string, Record<string, Method>> = {};
  const plans: typeof modules = {};
  for (const { name, module, method, operation } of operationsOf(client)) {
    const add = (target: typeof modules, run: typeof perform): void => {
      target[module] ??= {};
      target[module][method] = (input, options) => run(name, input, options);
    };
    add(modules, perform);
    if (operation.kind === "write") add(plans, plan);
  }
  // The generated interfaces come from the same registry, and a test holds them to it.
  return {
    ...modules,
    plan: { ...plans, batch: bound("planBatch") },
    batch: bound("batch"),
    apply: bound("apply"),
  } as unknown as GitHub;
}

/**
 * Makes a client that also has operations of your own, each as a typed method.
 * @example
 * const github = createGitHub({ operations: { deploys: { list, start } } });
 * await github.deploys.list({ repo: "acme/app" });
 */
export function createGitHub<Own extends OperationModules>(
  options: GitHubOptions & { operations: Own },
): GitHub & OwnMethods<Own>;
/**
 * Makes a client. It does no I/O.
 * @throws `GitHubError` with `invalid_input`, naming every bad or unknown option.
 * @example
 * const github = createGitHub({ defaultRepo: "acme/app", approve: terminalApproval() });
 * const { items } = await github.issues.list({ labels: ["bug"] });
 */
export function createGitHub(options?: GitHubOptions): GitHub;
export function createGitHub(options: GitHubOptions = {}): GitHub {
  const ownOperations = readOwnOperations(options?.operations);
  const settings = readOptions(options, ownActionsOf(ownOperations));
  const {
    token,
    baseUrl,
    fetch,
    octokit,
    transport,
    limits,
    conversationId,
    store = memoryStore(),
  } = settings;
  const connection = connect({ token, baseUrl, fetch, octokit, transport, store, limits });
  // A conversation outlives a client, so with no store given it lives in the process.
  const records = settings.store ?? (conversationId === undefined ? store : processStore());
  const client: Client = {
    ...settings,
    store: records,
    hasGivenStore: settings.store !== undefined,
    sharedStore: settings.store ?? processStore(connection.fetch ?? transport),
    connection,
    ownOperations,
    conversation:
      conversationId === undefined
        ? localConversation()
        : storedConversation(records, connection.host.webUrl, conversationId),
    running: new Map(),
    callsMade: 0,
  };
  const github: GitHub = {
    ...methodsOf(client),
    permissions: createPermissionControl(client),
    instructions: ({ commands } = {}) =>
      explainPolicy(client.rules, { defaultRepo: client.defaultRepo?.fullName, commands }),
  };
  clients.set(github, client);
  return github;
}
