import { lazyPer } from "../core/lazy.js";
import { decide, type Grants } from "../permissions/decide.js";
import type { TypedPermission } from "../permissions/language.js";
import type { Client } from "./call.js";

// What a client's reads have just found, such as that a number is an issue's. It saves a write that nobody is asked
// about from reading the same again, and no payload depends on it.

/** As long as GitHub itself lets a client keep an answer. */
const TRUSTED_FOR_MS = 60_000;
const MOST_FACTS = 5000;

/** When each fact was found, the oldest first. */
const factsOf = lazyPer<Client, Map<string, number>>(() => new Map());

export function noteRecent(client: Client, found: readonly string[]): void {
  const facts = factsOf(client);
  for (const fact of found) {
    facts.delete(fact);
    facts.set(fact, Date.now());
    if (facts.size > MOST_FACTS) facts.delete(facts.keys().next().value as string);
  }
}

export function isRecent(client: Client, fact: string): boolean {
  return Date.now() - (factsOf(client).get(fact) ?? 0) < TRUSTED_FOR_MS;
}

/** This client's own change to a label outdates what it knows of them. */
export function forgetOutdated(client: Client, needs: readonly TypedPermission[]): void {
  if (needs.some(({ action }) => action.startsWith("label."))) factsOf(client).clear();
}

/**
 * Whether the policy would allow these even if a recent fact no longer held. An issue can be turned into a pull request,
 * or transferred, and a transport follows it there without a word.
 */
export function mayRestOnRecent(
  { rules, transport }: Client,
  grants: Grants,
  needs: readonly TypedPermission[],
): boolean {
  const asPull = ({ issue, ...need }: TypedPermission): TypedPermission =>
    issue ? { ...need, pr: issue } : need;
  const lasting = { lasting: grants.lasting, once: [] };
  return (
    !transport &&
    [...needs, ...needs.map(asPull)].every((need) =>
      [true, false].every(
        (isByViewer) => decide(rules, lasting, { ...need, isByViewer }).decision === "allow",
      ),
    )
  );
}
