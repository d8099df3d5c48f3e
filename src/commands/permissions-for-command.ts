import { existsSync } from "node:fs";
import * as z from "zod";
import { DEFAULT_LIMITS } from "../core/limits.js";
import { spell } from "../permissions/language.js";
import { resolveHost } from "../transport/host.js";
import type { CommandOptions } from "./command-options.js";
import { checkOptions, commandOptions, settingOf } from "./options.js";
import { parseCommand } from "./parse.js";

/** The options of {@link permissionsForCommand}. */
export interface PermissionsForCommandOptions extends CommandOptions {
  /** The one host that commands may reach, as for `createGitHub`. Default github.com. */
  baseUrl?: string;
  /** Another name for `baseUrl`. */
  host?: string;
}

/**
 * The permissions that a `gh` or `git` command line needs, in canonical spelling. It makes no API request,
 * so a name that only the API knows, such as a pull request's head branch, is given as `"*"`.
 * @throws `GitHubError` with `unsupported` and the reason, for a line that no permission can cover.
 * @example
 * await permissionsForCommand("gh pr comment 7 --body Thanks -R acme/app");
 * // ['gh.update({"org": "acme", "repo": "app", "pr": "7"})']
 */
export async function permissionsForCommand(
  command: string,
  options: PermissionsForCommandOptions = {},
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
