import type { GitHubOptions, Store } from "hubkeep";

/** A command's arguments, once they are read. */
export interface Arguments {
  words: string[];
  /** What was given for each option, by its name. A switch gives "true" or "false". */
  values: Map<string, string[]>;
}

/** One field of an operation, as a flag. */
export interface Flag {
  /** Such as `startLine`, whose flag is `--start-line`. */
  field: string;
  /** A `list` is repeated, `pairs` are repeated as `key=value`, and `json` is an object or a list of them. */
  type: "text" | "number" | "switch" | "list" | "pairs" | "json";
  /** The only values that it takes, quoted for a shell. */
  choices?: string[];
  required?: true;
  /** What the short help says of it. */
  hint?: string;
  help: string;
}

/** One operation, as a command. `npm run generate` makes these from the registry. */
export interface Command {
  /** Such as `ci.listRuns`. */
  operation: string;
  isWrite: boolean;
  description: string;
  details?: string;
  /** What a fine-grained token needs. */
  token?: string;
  /** The field that may be given without its flag. */
  main?: string;
  /** The arguments of a valid call, quoted for a shell. */
  example: string;
  flags: Flag[];
}

/** One operation of a command line. */
export interface Call {
  command: Command;
  args: Arguments;
}

/** A run's surroundings, so that tests can supply their own. */
export interface Io {
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream & { isTTY?: boolean };
  cwd: string;
  /** Fires on Ctrl-C. */
  signal: AbortSignal;
  /** Tunes the process before its first request. Absent where the process is not the command's own. */
  warmUp?(): Promise<void>;
}

/** What every command works with. */
export interface Session {
  /** For `createGitHub`. */
  options: GitHubOptions & { store: Store; conversationId: string };
  /** The host's address, as it was given. */
  baseUrl: string;
  /** The configuration file, unless it is the user's usual one. */
  configFile?: string;
}
