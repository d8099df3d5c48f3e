/**
 * What needs Node: the `gh` transport, a store on disk, approval at a terminal, and permissions for `gh` and `git` commands.
 * @module hubkeep/node
 */

export {
  type AuthorizeCommandOptions,
  type AuthorizedCommand,
  authorizeCommand,
} from "../commands/authorize-command.js";
export type { CommandOptions } from "../commands/command-options.js";
export { type CommandToolOptions, createCommandTool } from "../commands/command-tool.js";
export {
  type PermissionsForCommandOptions,
  permissionsForCommand,
} from "../commands/permissions-for-command.js";
export type { CommandResult } from "../commands/result.js";
export { type FileStoreOptions, fileStore } from "./file-store/index.js";
export { type GhCliOptions, ghCli } from "./gh-cli.js";
export { type TerminalApprovalOptions, terminalApproval } from "./terminal-approval.js";
