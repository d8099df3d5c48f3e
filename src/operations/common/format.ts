import { joined, type Line, type LineValue, line } from "../../render/line.js";

/** Ten digits stay unambiguous in very large repositories, where seven do not. */
export function shortSha(sha: string): string {
  return sha.slice(0, 10);
}

export function day(timestamp: string | null | undefined): string {
  return timestamp?.slice(0, 10) ?? "";
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Short facts on one line, leaving out those that do not apply. */
export function facts(...parts: LineValue[]): Line | undefined {
  return parts.some(Boolean) ? joined(parts.filter(Boolean), "; ") : undefined;
}

/** `label: a, b`, or nothing for an empty list. */
export function listed(label: string, names: readonly string[]): Line | undefined {
  return names.length > 0 ? line`${label}: ${joined(names, ", ")}` : undefined;
}

export function subjectOf(message: string): string {
  return message.trimStart().split("\n", 1)[0]?.trimEnd() ?? "";
}

/** A commit's message, less its subject. */
export function bodyOf(message: string): string {
  return message.trimStart().slice(subjectOf(message).length).trim();
}
