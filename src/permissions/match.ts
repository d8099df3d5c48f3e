import { KEYS, type Key, resourceOf, type TypedPermission } from "./language.js";

/** Whether a name or prefix holds everything that `other` names. */
export function valueCovers(pattern: string, other: string): boolean {
  return pattern.endsWith("*") ? other.startsWith(pattern.slice(0, -1)) : pattern === other;
}

export function valuesOverlap(left: string, right: string): boolean {
  return valueCovers(left, right) || valueCovers(right, left);
}

function relates(
  rule: TypedPermission,
  need: TypedPermission,
  relation: (left: string, right: string) => boolean,
): boolean {
  const holdsFor = (key: Key): boolean => relation(rule[key] ?? "", need[key] ?? "");
  return rule.action === need.action && KEYS.every(holdsFor) && resourceOf(rule) === resourceOf(need);
}

/** Whether `rule` contains all of `need`. */
export function covers(rule: TypedPermission, need: TypedPermission): boolean {
  return relates(rule, need, valueCovers);
}

/** Whether `rule` and `need` have anything in common. */
export function overlaps(rule: TypedPermission, need: TypedPermission): boolean {
  return relates(rule, need, valuesOverlap);
}

export function isSame(left: TypedPermission, right: TypedPermission): boolean {
  return covers(left, right) && covers(right, left);
}
