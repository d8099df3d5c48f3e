import * as z from "zod";
import type { Host } from "../core/api.js";

import type { Limits } from "../core/limits.js";
import { parseOrRefuse } from "../core/problems.js";
import { isRecord } from "../core/values.js";
import { Checkout } from "./checkout.js";
import type { CommandOptions } from "./command-options.js";
import type { Setting } from "./types.js";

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

export function settingOf(host: Host, limits: Limits, options: CommandOptions): Setting {
  const { env = process.env, branchExists } = options;
  return { host, env, branchExists, checkout: new Checkout(options, limits) };
}
