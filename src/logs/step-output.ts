import type { LogEntry } from "./entry.js";
import type { ScannedOutput } from "./reports.js";

/** The output of one step. */
export interface StepOutput extends ScannedOutput {
  /** The runner's line that names the command. */
  title?: { line: number; text: string };
  /** The first lines of its script, after the one in the title. */
  script: LogEntry[];
  /** Its script can exit 0 after a command that failed. */
  hidesExitCode: boolean;
  /** Earlier steps that may hold the cause: one whose outcome a gate acted on, or that failed and exited 0. */
  leads: StepOutput[];
  /** The runner reported an error in it. */
  hasFailed: boolean;
  /** It ran at the time of a step that the API lists as failed. */
  isInWindow: boolean;
  /** It is one of the runner's steps after the job. */
  isCleanUp: boolean;
}
