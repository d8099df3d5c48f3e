import { decide, type Grants } from "./decide.js";
import { type Place, placesOverlap } from "./fence.js";
import type { TypedPermission } from "./language.js";
import { covers, valueCovers } from "./match.js";
import type { Rules } from "./policy.js";

/** The parts of a need that lie in these places. */
function within(need: TypedPermission, places: readonly Place[]): TypedPermission[] {
  const narrower = (left: string, right: string): string => (valueCovers(left, right) ? right : left);
  return places
    .filter((place) => placesOverlap(place, need))
    .map(({ org, repo }) => ({ ...need, org: narrower(org, need.org), repo: narrower(repo, need.repo) }));
}

/** Drops each part that another covers. Of equal ones, the first stays. */
function withoutRepeats(parts: TypedPermission[]): TypedPermission[] {
  const isRepeat = (part: TypedPermission, index: number): boolean =>
    parts.some((other, at) => covers(other, part) && (at < index || !covers(part, other)));
  return parts.filter((part, index) => !isRepeat(part, index));
}

/**
 * What a read over several repositories should ask for: the parts of its needs that lie inside the fence and are
 * not denied whole. Where reads are not simply allowed, "everywhere" means the places that are held, if any are.
 * A place of which nothing is left stays in the result, so that the policy refuses it by name.
 */
export function withinReach(
  rules: Rules,
  grants: Grants,
  needs: readonly TypedPermission[],
): TypedPermission[] {
  const isOpen = (part: TypedPermission): boolean => decide(rules, grants, part, true).decision !== "deny";
  const reaches = needs.map((need) => {
    const fenced = rules.fence.inside ? within(need, rules.fence.inside) : [need];
    const isOfKind = (rule: TypedPermission): boolean =>
      covers(rule, { ...need, org: rule.org, repo: rule.repo });
    const holdings =
      need.org === "*" && rules.reads !== "allow" ? [...rules.allow, ...grants.lasting].filter(isOfKind) : [];
    const held = fenced.flatMap((part) => within(part, holdings)).filter(isOpen);
    return { need, fenced, open: held.length > 0 ? held : fenced.filter(isOpen) };
  });
  return withoutRepeats(
    reaches.flatMap(({ need, fenced, open }) => {
      const isPlaceOpen = reaches.some(
        (other) => other.need.org === need.org && other.need.repo === need.repo && other.open.length > 0,
      );
      if (isPlaceOpen) return open;
      return fenced.length > 0 ? fenced : [need];
    }),
  );
}
