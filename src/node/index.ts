/**
 * What needs Node: the `gh` transport, a store on disk, approval at a terminal, and permissions for `gh` and `git` commands.
 * @module hubkeep/node
 */

export type { AuthorizeCommandOptions, AuthorizedCommand } from "../commands/authorize-command.js";
export type { CommandOptions } from "../commands/command-options.js";
export { type CommandToolOptions, createCommandTool } from "../commands/command-tool.js";
export { authorizeCommand, permissionsForCommand } from "../commands/deferred-checks.js";
export type { PermissionsForCommandOptions } from "../commands/permissions-for-command.js";
export type { CommandResult } from "../commands/result.js";
export { type FileStoreOptions, fileStore } from "./file-store/index.js";
export { type GhCliOptions, ghCli } from "./gh-cli.js";
export { type TerminalApprovalOptions, terminalApproval } from "./terminal-approval.js";
