import type { JsonSchema } from "../types.js";
import { FLAG, LIST, membersOf, type Offer, printSignature, type Shortener } from "./signature.js";

/** What the lines so far have said about one name. */
interface Said {
  /** Each of its types, with the operation that spelled it out. */
  types: Map<string, string>;
  latestHint?: string;
}

/** For a name that would otherwise be taken to mean what it meant in an earlier line. */
function plainTypeOf({ type }: JsonSchema): string {
  return `:${type === "string" ? "text" : type === "integer" ? "number" : (type ?? "any")}`;
}

/** Gives each type and hint once. Later, a name stands bare, or says whose type it has if it has had several. */
function sayingOnce(): (offer: Offer) => Shortener {
  const said = new Map<string, Said>();
  function about(name: string): Said {
    if (!said.has(name)) said.set(name, { types: new Map() });
    return said.get(name) as Said;
  }
  return ({ entry }) => {
    // An operation with a brief was written to be read among these lines. Any other may use a name in its own way.
    const isTerse = entry.operation.brief !== undefined;
    return {
      type(name, type, field) {
        const { types, latestHint } = about(name);
        const hasHadOther = [...types.keys()].some((one) => one !== type);
        const couldMislead = hasHadOther || (!isTerse && latestHint !== undefined);
        if (type === "") return couldMislead && !field.description ? plainTypeOf(field) : "";
        const isToldByName = type === FLAG || (type === LIST && name.endsWith("s"));
        if (isToldByName && isTerse && !hasHadOther) return "";
        const first = types.get(type);
        types.set(type, first ?? entry.name);
        if (first === undefined) return undefined;
        if (!couldMislead) return "";
        const pointer = `(as ${first})`;
        return first !== entry.name && pointer.length < type.length ? pointer : undefined;
      },
      hint(name, hint) {
        const known = about(name);
        if (hint === "" || (isTerse && hint === known.latestHint)) return "";
        known.latestHint = hint;
        return hint;
      },
    };
  };
}

/**
 * The lines that a model reads on every turn, one for each operation.
 * @param isCommon Whether the tool's description states this field for all.
 */
export function shortSignatures(
  offers: readonly Offer[],
  isCommon: (offer: Offer, name: string) => boolean,
): string[] {
  const shortenerOf = sayingOnce();
  return offers.map((offer) => {
    const { entry, fields } = offer;
    const kept = Object.entries(fields.properties).filter(([name]) => !isCommon(offer, name));
    const schema = { ...fields, properties: Object.fromEntries(kept) };
    const members = membersOf(schema, shortenerOf(offer));
    const { brief, description } = entry.operation;
    return printSignature(entry.name, members, (brief ?? description).replace(/\.$/, ""));
  });
}
