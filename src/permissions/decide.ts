import type { Mode } from "../core/events.js";
import { hidesRepository, type Place, placeCovers, placesOverlap, spellFence } from "./fence.js";
import { isRead, resourceOf, spell, type TypedPermission } from "./language.js";
import { covers, kindsOf, overlaps } from "./match.js";
import { needFor } from "./needs.js";
import type { Rules } from "./policy.js";
import { RESOURCES } from "./resources.js";
import type { Access, WriteKind } from "./types.js";

export interface Grants {
  lasting: readonly TypedPermission[];
  /** Each is spent by the first call that relies on it. */
  once: readonly TypedPermission[];
}

export interface Ruling {
  need: TypedPermission;
  decision: Mode;
  because: string;
  /** Its whole repository is out of reach. */
  fenced?: true;
  /** The single-use grant on which the decision rests. */
  spends?: TypedPermission;
}

/** Why the need's repository is out of reach, if it is. */
function whyFenced({ fence, deny }: Rules, need: TypedPermission, filtered: boolean): string | undefined {
  const admits = filtered ? placesOverlap : placeCovers;
  // Each item of a project is judged by itself, so leaving out one repository need not shut the owner's projects.
  const bars = filtered || need.project !== undefined ? placeCovers : placesOverlap;
  if (
    fence.inside?.every((place) => !admits(place, need)) ||
    fence.outside.some((place) => bars(place, need))
  )
    return `it is outside the policy's repositories (${spellFence(fence)})`;
  const hiding = deny.find((rule) => hidesRepository(rule) && bars(rule, need));
  return hiding && `the policy denies ${spell(hiding)}`;
}

/** A need of several kinds, one kind at a time, since a different rule may hold each. */
function byKind(need: TypedPermission): TypedPermission[] {
  const kinds = kindsOf(need);
  return kinds?.length ? kinds.map((kind) => ({ ...need, only: undefined, kinds: [kind] })) : [need];
}

/** Where a rule allows some kinds of write and not this one, says which kind is missing. */
function nearMiss(
  holdings: readonly TypedPermission[],
  need: TypedPermission,
  lacking: TypedPermission[],
): string {
  const held = holdings.flatMap(({ only, ...rule }) => (only && covers(rule, need) ? only : []));
  if (held.length === 0) return "";
  const kinds = lacking.flatMap((part) => part.kinds ?? []).join(", ");
  return `it is held only for ${[...new Set(held)].join(", ")}${kinds && `, not for ${kinds}`}, and `;
}

/**
 * Rules on one need, in the order: fence, `deny`, `allow` and lasting grants, then single-use grants and the mode.
 * @param filtered The caller will drop each item that is not permitted, so only a refusal of the whole stops it.
 */
export function decide(rules: Rules, grants: Grants, need: TypedPermission, filtered = false): Ruling {
  const fenced = whyFenced(rules, need, filtered);
  if (fenced) return { need, decision: "deny", because: fenced, fenced: true };
  const denied = rules.deny.find((rule) => (filtered ? covers : overlaps)(rule, need));
  if (denied) return { need, decision: "deny", because: `the policy denies ${spell(denied)}` };

  const parts = byKind(need);
  const reasons = parts.map((part) => {
    const allowed = rules.allow.find((rule) => covers(rule, part));
    if (allowed) return `the policy allows ${spell(allowed)}`;
    const granted = grants.lasting.find((grant) => covers(grant, part));
    return granted && `${spell(granted)} was granted`;
  });
  const lacking = parts.filter((_, index) => !reasons[index]);
  if (lacking.length === 0) return { need, decision: "allow", because: [...new Set(reasons)].join(", and ") };

  const kind = isRead(need) ? "reads" : "writes";
  const byMode = `the policy's mode for ${kind} is "${rules[kind]}"`;
  if (rules[kind] === "allow") return { need, decision: "allow", because: byMode };
  const spends = grants.once.find((grant) => lacking.every((part) => covers(grant, part)));
  if (spends) return { need, decision: "allow", because: `${spell(spends)} was granted once`, spends };
  const because = nearMiss([...rules.allow, ...grants.lasting], need, lacking) + byMode;
  return { need, decision: rules[kind], because };
}

/** Why the policy itself, with no grant, lets some part of a permission run unasked. Undefined if it lets none. */
export function allowedPartOf(rules: Rules, permission: TypedPermission): string | undefined {
  const rulingOn = (part: TypedPermission): Ruling => decide(rules, { lasting: [], once: [] }, part, true);
  const whole = rulingOn(permission);
  if (whole.decision === "allow") return whole.because;
  const isBarred = decide(rules, { lasting: [permission], once: [] }, permission, true).decision === "deny";
  const rule = rules.allow.find((one) => overlaps(one, permission) && rulingOn(one).decision === "allow");
  return rule && !isBarred ? `the policy allows ${spell(rule)}` : undefined;
}

const STRICTEST_FIRST: Mode[] = ["deny", "on-request", "ask"];

export function strictest(rulings: readonly Ruling[]): Mode {
  return STRICTEST_FIRST.find((mode) => rulings.some(({ decision }) => decision === mode)) ?? "allow";
}

/**
 * Whether some input could make the policy permit this kind of access.
 * @param kinds Every call makes one of these kinds of write.
 */
export function couldPermit(
  rules: Rules,
  grants: Grants,
  access: Access,
  kinds?: readonly WriteKind[],
): boolean {
  const [action, resource = ""] = access.split(" ") as [TypedPermission["action"], string?];
  const isOfKind = (rule: TypedPermission): boolean =>
    rule.action === action && resourceOf(rule) === resource;
  const own = rules.ownActions.find(({ name }) => name === action);
  const scope = (own ?? RESOURCES.find(({ actions }) => actions.includes(action)))?.scope ?? "repo";
  // What acts on a whole organisation or account has no part that a narrower fence could let through.
  const isWhole = ({ org, repo }: Place): boolean =>
    scope === "repo" || (repo === "*" && (scope === "org" || org === "*"));
  const widest = (rules.fence.inside ?? [{ org: "*", repo: "*" }])
    .filter(isWhole)
    .map(({ org, repo }) => ({ ...needFor(access, { owner: org, name: repo }), own: own?.kind }));
  return [...widest, ...[...rules.allow, ...grants.lasting].filter(isOfKind)]
    .flatMap((candidate) => (kinds?.length ? byKind({ ...candidate, only: kinds }) : candidate))
    .some((candidate) => decide(rules, grants, candidate, true).decision !== "deny");
}
