import type { JsonSchema, ObjectSchema } from "../types.js";
import { shortSignatures } from "./shorten.js";
import type { Offer } from "./signature.js";

/** Hosts cut or refuse a description of over 1,024 characters, and a dialect adds a few words to some. */
const MOST_CHARS = 990;

const NOTATION = "Lines give op and args, explained once; ! required.";

/** With the space, a module's name is one token. */
const LINE_BREAK = "\n ";

/** Whether a field is one that {@link commonFields} explains. An operation of one's own may give the name another meaning. */
function isCommon({ entry, fields }: Offer, name: string): boolean {
  if (name === "repo") return true;
  if (entry.operation.kind === "write") return false;
  const { description, default: usual } = fields.properties[name] ?? {};
  const saysNoMore = !description && usual === undefined && !fields.required?.includes(name);
  return name === "cursor" || (name === "limit" && saysNoMore);
}

/** What most operations take, in words, so that their signatures can leave it out. */
function commonFields(offers: readonly Offer[], defaultRepo?: string): string {
  const someTake = (name: string): boolean =>
    offers.some((offer) => name in offer.fields.properties && isCommon(offer, name));
  const isRequired = offers.some((offer) => offer.fields.required?.includes("repo"));
  const repo = isRequired
    ? "repo!(owner/name)"
    : `repo(${defaultRepo ? `default ${defaultRepo}` : "owner/name"})`;
  return [someTake("repo") && `Most take ${repo}.`, someTake("limit") && "Lists take limit, cursor."]
    .filter(Boolean)
    .join(" ");
}

/** Joins lines into as few texts as hosts accept. A line that is too long by itself goes on in the next text. */
function pack(lines: readonly string[]): string[] {
  const texts: string[] = [];
  const pieces = lines.flatMap(
    (line) => line.match(new RegExp(`.{1,${MOST_CHARS}}(?: |$)|.{${MOST_CHARS}}`, "g")) ?? [],
  );
  for (const piece of pieces) {
    const last = texts.at(-1);
    if (last !== undefined && last.length + LINE_BREAK.length + piece.length <= MOST_CHARS)
      texts[texts.length - 1] += LINE_BREAK + piece;
    else texts.push(piece);
  }
  return texts;
}

/** A compact tool's description and parameters, over whose descriptions the signatures are spread. */
export function describeOffers(
  purpose: string,
  offers: readonly Offer[],
  defaultRepo?: string,
): { description: string; inputSchema: ObjectSchema } {
  const opening = `${purpose} ${NOTATION} ${commonFields(offers, defaultRepo)}`.replace(/\s+/g, " ").trim();
  const [description = "", ...texts] = pack([opening, ...shortSignatures(offers, isCommon)]);
  // The texts follow the schema's own order. That of a list's items is used only if the parameters' do not suffice.
  const [ofCalls, ...more] = texts.map((text) => ({ description: text }));
  const ofCall = more.length > 2 && more.shift();
  const [ofOp, ...rest] = more;
  const ofArgs = rest.pop();
  // Some hosts drop the choices of an `anyOf`, so those hold only what has no room elsewhere.
  const overflow = rest.length > 0 && {
    anyOf: [...rest, {}].map((one): JsonSchema => ({ type: "string", ...one })),
  };
  const call: JsonSchema = {
    type: "object",
    ...ofCall,
    properties: {
      op: { type: "string", ...ofOp, ...overflow },
      args: { type: "object", ...ofArgs, additionalProperties: true },
    },
    required: ["op"],
  };
  return {
    description,
    inputSchema: {
      type: "object",
      properties: { calls: { type: "array", ...ofCalls, items: call } },
      required: ["calls"],
    },
  };
}
