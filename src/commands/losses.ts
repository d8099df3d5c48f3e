import { quoted } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { firstFew } from "../core/wording.js";
import { patchPreview } from "./outgoing.js";
import type { Inspection } from "./types.js";

// How a person is told what a command would destroy. lost-work.ts finds the files, and lost-commits.ts the commits.

const MOST_NAMED = 5;
const MOST_CHARS_SHOWN = 20_000;

export function nameSome(names: string[]): string {
  return firstFew(names, MOST_NAMED, (name) => quoted(name, 200));
}

/** @param work What would be lost. An approval holds only while that stays the same. */
export async function losing(risk: string, label: string, work: string): Promise<Inspection> {
  return {
    risks: [risk],
    preview: patchPreview(label, work, MOST_CHARS_SHOWN, "are not shown here"),
    binds: await sha256(work),
  };
}

/** Several losses of one command as one question. */
export async function allLosses(...losses: (Promise<Inspection> | undefined)[]): Promise<Inspection> {
  const found = (await Promise.all(losses)).flatMap((loss) => (loss?.risks ? [loss] : []));
  return {
    risks: found.flatMap(({ risks = [] }) => risks),
    preview: found.flatMap(({ preview = [] }) => preview),
    binds: found.map(({ binds }) => binds).join() || undefined,
  };
}
