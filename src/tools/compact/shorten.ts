import { FLAG, LIST, membersOf, type Offer, printSignature, type Shortener } from "./signature.js";

/** The names, nested ones too, that do not have the same type everywhere. */
function namesOfSeveralTypes(offers: readonly Offer[]): Set<string> {
  const types = new Map<string, string>();
  const several = new Set<string>();
  const note: Shortener = {
    type(name, type) {
      if ((types.get(name) ?? type) !== type) several.add(name);
      types.set(name, type);
      return undefined;
    },
    hint: () => "",
  };
  for (const { fields } of offers) membersOf(fields, note);
  return several;
}

/** Gives each type and hint once. Later, a name stands bare, or says whose type it has if it has several. */
function sayingOnce(offers: readonly Offer[]): (offer: Offer) => Shortener {
  const ambiguous = namesOfSeveralTypes(offers);
  const typeGivenBy = new Map<string, string>();
  const hintsGiven = new Set<string>();
  return ({ entry }) => ({
    type(name, type) {
      const isToldByName = type === FLAG || (type === LIST && name.endsWith("s"));
      if (isToldByName && entry.operation.brief !== undefined) return "";
      const first = typeGivenBy.get(name + type);
      typeGivenBy.set(name + type, first ?? entry.name);
      if (first === undefined) return undefined;
      if (!ambiguous.has(name)) return "";
      const pointer = `(as ${first})`;
      return first !== entry.name && pointer.length < type.length ? pointer : undefined;
    },
    hint(name, hint) {
      if (hintsGiven.has(name + hint)) return "";
      hintsGiven.add(name + hint);
      return hint;
    },
  });
}

/**
 * The lines that a model reads on every turn, one for each operation.
 * @param leftOut The fields that the tool's description states for all.
 */
export function shortSignatures(offers: readonly Offer[], leftOut: readonly string[]): string[] {
  const shortenerOf = sayingOnce(offers);
  return offers.map((offer) => {
    const { entry, fields } = offer;
    const kept = Object.entries(fields.properties).filter(([name]) => !leftOut.includes(name));
    const schema = { ...fields, properties: Object.fromEntries(kept) };
    const members = membersOf(schema, shortenerOf(offer));
    const { brief, description } = entry.operation;
    return printSignature(entry.name, members, (brief ?? description).replace(/\.$/, ""));
  });
}
