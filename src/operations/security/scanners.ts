import * as z from "zod";
import { lazy } from "../../core/lazy.js";
import { identifier, type Line, line } from "../../render/line.js";
import { facts } from "../common/format.js";
import type { Alert, AlertKind, AlertSeverity, AlertSummary } from "./types.js";

/** The gravest first. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;

export const alertKind = lazy(() => z.enum(["secret", "code", "dependabot"]));
export const ALERT_TOKEN_SCOPES =
  "Dependabot alerts: read; Code scanning alerts: read; Secret scanning alerts: read";

export interface RawAlert {
  number: number;
  state: string | null;
  created_at: string;
  html_url: string;
}

interface RawDependabotAlert extends RawAlert {
  dismissed_reason: string | null;
  dependency: { manifest_path?: string };
  security_advisory: { ghsa_id: string; cve_id: string | null; summary: string; description: string };
  security_vulnerability: {
    package: { ecosystem: string; name: string };
    severity: AlertSeverity;
    vulnerable_version_range: string;
    first_patched_version: { identifier: string } | null;
  };
}

interface RawCodeAlert extends RawAlert {
  dismissed_reason: string | null;
  tool: { name?: string };
  rule: {
    id?: string | null;
    description?: string;
    security_severity_level?: AlertSeverity | null;
    help?: string | null;
  };
  most_recent_instance: {
    state?: string | null;
    message?: { text?: string };
    location?: { path?: string; start_line?: number };
  };
}

/** GitHub may also send `secret`, and comments into which people paste it. No result is made from those. */
interface RawSecretAlert extends RawAlert {
  resolution?: string | null;
  secret_type: string;
  secret_type_display_name?: string;
  validity?: AlertSummary["validity"];
  first_location_detected?: { path?: string; start_line?: number } | null;
}

type Details = Omit<Alert, keyof AlertSummary>;

/** All that tells one scanner's API from another's. */
interface Scanner<Raw extends RawAlert = RawAlert> {
  name: string;
  /** Its part of the REST path. */
  slug: string;
  /** Sent with every request. */
  query?: Record<string, boolean>;
  /** What can read its alerts. */
  advice: string;
  summarize(raw: Raw): Omit<AlertSummary, "kind" | "number" | "state" | "createdAt" | "url">;
  detail(raw: Raw): Details;
}

const dependabot: Scanner<RawDependabotAlert> = {
  name: "Dependabot",
  slug: "dependabot",
  advice: "It must be turned on, and takes Dependabot alerts: read (in Actions, vulnerability-alerts).",
  summarize: ({ security_advisory, security_vulnerability: flaw, dependency }) => ({
    severity: flaw.severity,
    title: security_advisory.summary,
    path: dependency.manifest_path ?? null,
    line: null,
    package: `${flaw.package.ecosystem}:${flaw.package.name}`,
    fixedIn: flaw.first_patched_version?.identifier ?? null,
  }),
  detail: ({ security_advisory: { ghsa_id, cve_id, description }, ...raw }) => ({
    identifiers: cve_id ? [ghsa_id, cve_id] : [ghsa_id],
    reason: raw.dismissed_reason,
    affected: raw.security_vulnerability.vulnerable_version_range,
    description,
  }),
};

const code: Scanner<RawCodeAlert> = {
  name: "Code scanning",
  slug: "code-scanning",
  advice: "It must have run, and takes Code scanning alerts: read (in Actions, security-events).",
  summarize: ({ rule, most_recent_instance: { location } }) => ({
    severity: rule.security_severity_level ?? null,
    title: rule.description || (rule.id ?? ""),
    path: location?.path ?? null,
    line: location?.start_line ?? null,
  }),
  detail: ({ rule, tool, most_recent_instance: { message }, dismissed_reason }) => ({
    identifiers: [tool.name, rule.id].filter((name) => typeof name === "string"),
    reason: dismissed_reason,
    description: [message?.text, rule.help].filter(Boolean).join("\n\n"),
  }),
};

const secret: Scanner<RawSecretAlert> = {
  name: "Secret scanning",
  slug: "secret-scanning",
  // Older Enterprise Servers ignore this.
  query: { hide_secret: true },
  advice:
    "It must be turned on, and takes an admin's or App's token with Secret scanning alerts: read, never Actions' own.",
  summarize: ({ secret_type, secret_type_display_name, validity, first_location_detected: first }) => ({
    severity: null,
    title: secret_type_display_name ?? secret_type,
    path: first?.path ?? null,
    line: first?.start_line ?? null,
    validity: validity ?? "unknown",
  }),
  detail: ({ secret_type, resolution }) => ({
    identifiers: [secret_type],
    reason: resolution ?? null,
    description: "",
  }),
};

export const SCANNERS: Record<AlertKind, Scanner> = { secret, code, dependabot };

export function toAlertSummary(kind: AlertKind, raw: RawAlert): AlertSummary {
  // A code scanning alert that is not on the default branch has a state only where it was seen.
  const state = raw.state ?? (raw as RawCodeAlert).most_recent_instance?.state ?? "open";
  const { number, created_at: createdAt, html_url: url } = raw;
  return { kind, number, state, ...SCANNERS[kind].summarize(raw), createdAt, url };
}

/** Where it is, and what would fix it. */
export function whereabouts(alert: AlertSummary): Line | undefined {
  return facts(
    alert.package,
    alert.path && line`${identifier(alert.path)}${alert.line && `:${alert.line}`}`,
    alert.package && (alert.fixedIn ? line`fixed in ${alert.fixedIn}` : "no fix yet"),
    alert.validity !== "unknown" && alert.validity,
  );
}
