import type { Sighting } from "../define/seen.js";

/** What a command did: the `data` of the command tool. */
export interface CommandResult {
  /** Null when it was killed. */
  exitCode: number | null;
  /** What it printed, without the client's token or passwords in URLs. */
  stdout: string;
  /** The same for standard error. */
  stderr: string;
  /** It was killed for printing more than `maxOutputBytes`. */
  overflowed: boolean;
  /** What it needed. */
  permissions: string[];
}

/** What the agent knows of one repository once a command has run. */
export interface Shown {
  repo: string;
  sightings: Sighting[];
  /** The name of the one that is the output's main text, and so counts only as far as its pages were read. */
  printed?: string;
}

/** How standard output is to be shown. */
export type Printed = "json" | "comments";

/** A result, with what is needed to print it. */
export interface Ran extends CommandResult {
  isProse: boolean;
  printed?: Printed;
  /** For a list, one for each repository. */
  shown?: Shown | Shown[];
  /** What a model must know beside the output. */
  notes?: string[];
}
