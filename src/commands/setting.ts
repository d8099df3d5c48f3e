import type { Host } from "../core/api.js";

import type { Limits } from "../core/limits.js";
import { Checkout } from "./checkout.js";
import type { CommandOptions } from "./command-options.js";
import type { Setting } from "./types.js";

export function settingOf(host: Host, limits: Limits, options: CommandOptions): Setting {
  const { env = process.env, branchExists } = options;
  return { host, env, branchExists, checkout: new Checkout(options, limits) };
}
