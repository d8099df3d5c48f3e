import { isRead, type TypedPermission } from "../permissions/language.js";
import { EVERYWHERE, needFor, type Scope } from "../permissions/needs.js";
import type { Access, PermissionScope, WriteKind } from "../permissions/types.js";
import type { Defined, Naming, Requirements, Target } from "./operation.js";

/** The places in which a call needs its permissions. */
export function placesOf<Input>(
  { scope, spansRepos }: Pick<Defined<Input, unknown>, "scope" | "spansRepos">,
  input: Input,
  target: Target,
): Scope[] {
  if (spansRepos) return spansRepos(input, target);
  const places: Record<PermissionScope, Scope> = {
    repo: target.repo,
    org: { owner: (input as { org: string }).org, name: "*" },
    account: EVERYWHERE,
  };
  return [places[scope]];
}

type Key = keyof Requirements<unknown>;

/** The kinds of permission that a key can turn out to mean. */
function meaningsOf(key: Key): [Access, ...Access[]] {
  const [action, resource] = key.split(" ");
  return (resource === "item" ? [`${action} issue`, `${action} pr`] : [key]) as [Access];
}

function entriesOf<Input>(requirements: Requirements<Input>): [Key, NonNullable<Requirements<Input>[Key]>][] {
  return Object.entries(requirements) as ReturnType<typeof entriesOf<Input>>;
}

/** What one call needs in one place. */
export function needsIn<Input>(
  requirements: Requirements<Input>,
  input: Input,
  place: Scope,
): TypedPermission[] {
  function named(key: Key, naming: Naming<Input>): TypedPermission {
    const [access, other] = meaningsOf(key);
    const need = needFor(access, place, naming === "*" ? [] : [naming(input)].flat());
    return other ? { ...need, isEitherKind: true } : need;
  }
  return entriesOf(requirements).flatMap(([access, rule]) => {
    if (rule === "planned") return [];
    if (typeof rule !== "object") return named(access, rule);
    if (rule.when && !rule.when(input)) return [];
    const { kinds } = rule;
    if (!kinds) return named(access, rule.on);
    return {
      ...named(access, rule.on),
      kinds: kinds === "planned" ? [] : typeof kinds === "function" ? kinds(input) : kinds,
    };
  });
}

/** For each permission whose kinds can be told without an input: those of which every call makes one. */
export function kindsByAccess<Input>(
  requirements: Requirements<Input>,
): Partial<Record<Access, readonly WriteKind[]>> {
  return Object.fromEntries(
    entriesOf(requirements).flatMap(([key, rule]) => {
      if (typeof rule !== "object") return [];
      const kinds = Array.isArray(rule.kinds) ? rule.kinds : rule.alwaysOneOf;
      return meaningsOf(key).map((access) => [access, kinds]);
    }),
  );
}

/**
 * What no call can do without. A write needs some permission to write, so where each of those has a `when` or is left to the
 * plan, it needs one or another of them. The same goes for a read.
 */
export function accessOf<Input>(
  requirements: Requirements<Input>,
  kind: "read" | "write",
): (Access | Access[])[] {
  const entries = entriesOf(requirements);
  const ofItsKind = entries
    .map(([key]) => key)
    .filter((key) => isRead(needFor(meaningsOf(key)[0], EVERYWHERE)) === (kind === "read"));
  const unconditional = entries.filter(([, rule]) => typeof rule !== "object" || !rule.when);
  const isCertain =
    ofItsKind.length === 0 ||
    unconditional.some(([key, rule]) => rule !== "planned" && ofItsKind.includes(key));
  const always = unconditional
    .filter(([key]) => isCertain || !ofItsKind.includes(key))
    .map(([key]) => meaningsOf(key))
    .map((choices) => (choices.length > 1 ? choices : choices[0]));
  return isCertain ? always : [...always, ofItsKind.flatMap(meaningsOf)];
}
