import type { Repo } from "./repo.js";

/** What raises security alerts. */
export type Scanner = "dependabot" | "code" | "secret";

/** What `repo.addAlert` takes. */
export interface AlertSeed {
  kind: Scanner;
  /** The advisory's summary, the rule's description or the secret's display name. */
  title?: string;
  /** The advisory's description, or the code scanner's message. */
  description?: string;
  severity?: "critical" | "high" | "medium" | "low";
  /** Dismissed, or for a secret resolved. */
  closed?: boolean;
  path?: string;
  package?: string;
  fixedIn?: string | null;
  secret?: string;
  secretType?: string;
}

/** A security alert in the sandbox. */
export interface Alert extends Required<AlertSeed> {
  id: number;
  number: number;
  createdAt: string;
}

/** Each scanner numbers its own. */
export function addAlert(repo: Repo, seed: AlertSeed): Alert {
  const number = repo.alerts.filter(({ kind }) => kind === seed.kind).length + 1;
  const alert = {
    title: `Alert ${number}`,
    description: "Untrusted input reaches a sensitive place.",
    severity: "high" as const,
    closed: false,
    path: seed.kind === "dependabot" ? "package-lock.json" : "src/index.ts",
    package: "left-pad",
    fixedIn: "1.3.1",
    secret: "sandbox-secret",
    secretType: "stripe_api_key",
    ...seed,
    id: number,
    number,
    createdAt: repo.world.stamp(),
  };
  repo.alerts.push(alert);
  return alert;
}
