export { type GhCliOptions, ghCli } from "./gh-cli.js";
export { type TerminalApprovalOptions, terminalApproval } from "./terminal-approval.js";
