import * as z from "zod";
import { parseOrRefuse } from "../core/problems.js";
import { isRecord } from "../core/values.js";

/** Where a command would run. */
export interface CommandOptions {
  /** Its working directory. Default: this process's, unless `remotes` is given, and then no checkout is examined. */
  cwd?: string;
  /** Its environment, for `GH_HOST` and git's configuration. Default: this process's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Each remote's URL by its name, in place of asking git. */
  remotes?: Readonly<Record<string, string>>;
  /** Whether `owner/name` has this branch, in place of asking the remote. */
  branchExists?: (repo: string, branch: string) => boolean | Promise<boolean>;
  /** Aborts the call, including any wait. */
  signal?: AbortSignal;
}

export const placeOptions = {
  cwd: z.string().min(1),
  env: z.custom(isRecord, "must be an object"),
};

export const commandOptions = {
  ...placeOptions,
  remotes: z.record(z.string(), z.string()),
  branchExists: z.custom((value) => typeof value === "function", "must be a function"),
  signal: z.instanceof(AbortSignal),
};

/** A mistyped option must not mean that another checkout is examined than the one in which the command runs. */
export function checkOptions(shape: z.ZodRawShape, options: unknown): void {
  parseOrRefuse(z.strictObject(shape).partial(), options, "options");
}
