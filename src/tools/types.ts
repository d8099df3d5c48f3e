import type { GitHubError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import type { Vocabulary } from "../core/wording.js";
import type { JobPreset } from "../define/presets.js";
import type { CallOptions, Plan } from "../pipeline/types.js";

/** The part of JSON Schema that tools use. */
export type JsonSchema = {
  type?: "object" | "array" | "string" | "integer" | "number" | "boolean" | "null";
  description?: string;
  enum?: (string | number | boolean)[];
  default?: unknown;
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  additionalProperties?: JsonSchema | boolean;
};

/** A tool's parameters: one flat object. */
export type ObjectSchema = JsonSchema & { type: "object"; properties: Record<string, JsonSchema> };

/** The outcome of a tool call. Only `output` is for the model; `data` is exact and unfiltered, for the host. */
export type ToolResult =
  { success: true; output: string; data: unknown } | { success: false; output: string; error: GitHubError };

/** A tool in a shape that belongs to no framework. The adapters turn it into theirs. */
export interface Tool {
  /** Such as `github_pulls_get`. */
  name: string;
  /** What the model is told. */
  description: string;
  /** Its parameters. */
  inputSchema: ObjectSchema;
  /** It changes nothing on GitHub. */
  readOnly: boolean;
  /** It can overwrite or remove something. */
  destructive: boolean;
  /** It is a write, and making the same call twice has the effect of making it once. */
  idempotent?: boolean;
  /** Repairs loose input, runs the call and gives bounded text. It never throws. */
  call(input: unknown, options?: CallOptions): Promise<ToolResult>;
  /** Would the call ask, and with what preview? It throws `GitHubError` where no plan can be made. */
  plan(input: unknown, options?: CallOptions): Promise<Plan>;
  /** What adapters need of the client. A hand-made tool that passes its options on to one of ours may copy it. */
  pausing?: Pausing;
}

/** How a tool's calls wait for a person in a framework's own pause. */
export interface Pausing {
  /** False if no call can need the pause: the client has a hook, or the policy never asks about this tool. */
  readonly needed: boolean;
  /** The client's store, and the conversation under which plans wait there. */
  place(): { store: Store; conversationId?: string };
  /** Set on a tool that must know when a person said no to one of its plans. */
  onRejected?(plan: Plan): Promise<void>;
}

/** A set of tools: one for a kind of job, those for everyday jobs, every read, or everything. */
export type Preset = JobPreset | "core" | "read" | "all";

/** The options of `createTools`. */
export interface ToolOptions {
  /** The tools to start from. Default `"core"`, or none when `include` is given. */
  preset?: Preset | readonly Preset[];
  /**
   * `"full"`, the default, gives a tool for each operation. `"compact"` gives `github_query` for the reads and
   * `github_change` for the writes, which take a list of calls and cost a fraction of the tokens.
   */
  style?: "full" | "compact";
  /** More tools, each as `github_pulls_get` or `pulls.get`. */
  include?: readonly string[];
  /** Tools to leave out, named in the same way. */
  exclude?: readonly string[];
  /** Every write returns its preview and sends nothing. */
  dryRun?: boolean;
  /**
   * For an interface of your own over the compact tools: its names for fields and operations, which headings and errors
   * then use. A wrong call gets no signature back.
   */
  names?: Vocabulary;
}
