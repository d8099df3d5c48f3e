import { existsSync } from "node:fs";
import * as z from "zod";
import { DEFAULT_LIMITS } from "../core/limits.js";
import { spell } from "../permissions/language.js";
import { resolveHost } from "../transport/host.js";
import type { CommandOptions } from "./command-options.js";
import { checkOptions, commandOptions } from "./command-options.js";
import { parseCommand } from "./parse.js";
import { settingOf } from "./setting.js";

/** The options of {@link permissionsForCommand}. */
export interface PermissionsForCommandOptions extends CommandOptions {
  /** The one host that commands may reach, as for `createGitHub`. Default github.com. */
  baseUrl?: string;
  /** Another name for `baseUrl`. */
  host?: string;
}

export async function permissionsFor(
  command: string,
  options: PermissionsForCommandOptions,
): Promise<string[]> {
  checkOptions({ ...commandOptions, baseUrl: z.string(), host: z.string() }, options);
  const host = resolveHost(options.baseUrl ?? options.host ?? "github.com");
  const { subcommand, given } = await parseCommand(command);
  // A host that describes the remotes may run its commands on another machine.
  const isElsewhere = options.remotes && options.cwd && !existsSync(options.cwd);
  const setting = settingOf(host, DEFAULT_LIMITS, isElsewhere ? { ...options, cwd: undefined } : options);
  const { needs } = await subcommand.effect(given, setting);
  return [...new Set(needs.map(spell))];
}
