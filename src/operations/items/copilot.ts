import { sameName } from "../../core/names.js";

/** The accounts that stand behind Copilot in each role. REST calls both `Copilot` in its answers. */
const COPILOT = { reviewer: "copilot-pull-request-reviewer[bot]", assignee: "copilot-swe-agent[bot]" };

type Role = keyof typeof COPILOT;

/** The login by which a request names an account, given any of the ways in which GitHub spells it. */
export function accountOf(login: string, role: Role): string {
  const account = COPILOT[role];
  return sameName(login, "Copilot") || sameName(`${login}[bot]`, account) ? account : login;
}
