import type { GitHub } from "../client/create-github.js";
import { deferring } from "../core/deferred.js";
import type { AuthorizeCommandOptions, AuthorizedCommand } from "./authorize-command.js";
import type { PermissionsForCommandOptions } from "./permissions-for-command.js";

export const withChecks = deferring(() => import("./checks.js"));

/**
 * Applies the client's policy, guards and approval hook to a `gh` or `git` command line that the host will run.
 * Run it at once, in the same `cwd` and environment. This checks a command line, and is not a sandbox.
 * @throws `GitHubError` unless the command may run.
 * @example
 * const { args } = await authorizeCommand(github, "git push origin agent/fix", { cwd: "./app" });
 */
export function authorizeCommand(
  github: GitHub,
  command: string,
  options: AuthorizeCommandOptions = {},
): Promise<AuthorizedCommand> {
  return withChecks(({ authorize }, given: typeof options) => authorize(github, command, given))(options);
}

/**
 * The permissions that a `gh` or `git` command line needs, in canonical spelling. It makes no API request,
 * so a name that only the API knows, such as a pull request's head branch, is given as `"*"`.
 * @throws `GitHubError` with `unsupported` and the reason, for a line that no permission can cover.
 * @example
 * await permissionsForCommand("gh pr comment 7 --body Thanks -R acme/app");
 * // ['gh.update({"org": "acme", "repo": "app", "pr": "7"})']
 */
export function permissionsForCommand(
  command: string,
  options: PermissionsForCommandOptions = {},
): Promise<string[]> {
  return withChecks(({ permissionsFor }, given: typeof options) => permissionsFor(command, given))(options);
}
