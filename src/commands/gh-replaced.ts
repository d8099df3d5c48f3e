import { invalidInput } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { sameName } from "../core/names.js";
import type { Context } from "../define/operation.js";
import type { Sighting } from "../define/seen.js";
import { viewerLogin } from "../define/viewer.js";
import { sameText } from "../operations/common/text.js";
import { update } from "../operations/issues/update.js";
import { checkTitle, planText } from "../operations/items/body.js";
import { refuseUnseenEdit } from "../operations/items/keyed.js";
import { seenBody, seenComment, seenTitle } from "../operations/items/seen.js";
import { MAX_NOTES_CHARACTERS } from "../operations/releases/release.js";
import type { TypedPermission } from "../permissions/language.js";
import { toRead } from "../permissions/needs.js";
import { createContext } from "../pipeline/context.js";
import { repoKey } from "../pipeline/exposure.js";
import type { Sightings } from "../pipeline/seen.js";
import { standsForHidden } from "../render/prose.js";
import { commentsOf, type Examined } from "./gh-shown.js";
import { repoOfNeed } from "./lookups.js";
import type { Shown } from "./result.js";
import { MAX_ARGUMENT_BYTES } from "./run-program.js";
import type { Inspection } from "./types.js";

// An edit through gh replaces a whole text. These run the checks that the update operations make before they do so.

/** What a command shows and replaces. */
export interface Sight extends Inspection {
  shown?: Shown;
  /** Each knows what the command will leave in one place. */
  intents?: Sightings[];
}

/** What an operation's plan would be given, so that its checks serve here unchanged. */
export function contextOf({ call, verdict }: Examined, need: TypedPermission): Context & { seen: Sightings } {
  const options = {
    operation: update,
    reads: new Map(),
    forModel: true,
    session: call.open({ fresh: true }),
  };
  return createContext(call, { repo: repoKey(need) }, verdict, options);
}

/** gh prints ESC as `^[`. Where the present text has only the character, the pair can mean nothing else. */
function withControlCharacters(text: string, current: string): string {
  return text.replace(/\^[A-_]/g, (pair) => {
    const character = String.fromCharCode(pair.charCodeAt(1) - 64);
    if (/[\t\n\r]/.test(character) || !current.includes(character)) return pair;
    if (!current.includes(pair)) return character;
    throw invalidInput(
      `the present text holds ${pair} both as typed and as a control character, which gh prints alike. Make the edit with the tool for it.`,
    );
  });
}

interface Replaced {
  need: TypedPermission;
  title?: Sighting;
  text: Sighting;
}

export async function replacing(examined: Examined, targets: Replaced[]): Promise<Sight> {
  const { command, body, isRunByUs } = examined;
  const isRelease = command.name === "gh release edit";
  const planned = await Promise.all(
    targets.map(async ({ need, title, text: current }) => {
      const context = contextOf(examined, need);
      if (title) await checkTitle(context, title, command.given.last("title"));
      if (body === undefined) return { seen: context.seen };
      const mayShow = context.admit(toRead(need));
      if (!mayShow && standsForHidden(body) && body !== current.text)
        throw invalidInput(
          "the text holds a placeholder for hidden text, which this policy does not let you read.",
        );
      const change = { body: mayShow ? withControlCharacters(body, current.text ?? "") : body };
      const maxCharacters = isRelease ? MAX_NOTES_CHARACTERS : undefined;
      const label = `Changes to ${current.name}`;
      return {
        seen: context.seen,
        ...(await planText(context, change, { current, label, mayShow, maxCharacters })),
      };
    }),
  );
  const sight = {
    intents: planned.map(({ seen }) => seen),
    preview: planned.flatMap((one) => ("preview" in one ? one.preview : [])),
    warnings: planned.flatMap((one) => ("warnings" in one ? one.warnings : [])),
  };
  const texts = new Set(planned.flatMap((one) => ("text" in one ? one.text : [])));
  if ([...texts].every((text) => sameText(text, body))) return sight;

  const [text = ""] = texts;
  if (!isRunByUs || texts.size > 1 || Buffer.byteLength(text) > MAX_ARGUMENT_BYTES) {
    throw invalidInput(
      "the text stands in for hidden text or invisible characters, which gh cannot put back here. To keep them, make the edit with the tool for it. To drop them, leave their placeholders out.",
    );
  }
  const flag = isRelease ? "notes" : "body";
  return { ...sight, binds: await sha256(text), pins: { [flag]: text, [`${flag}-file`]: undefined } };
}

export async function replacingItems(examined: Examined): Promise<Sight> {
  const { command, effect, lookups } = examined;
  // The needs that follow are those of linked issues.
  const targets = effect.needs.slice(0, command.given.operands.length).map(async (need) => {
    const { number, title, body } = await lookups.item(need);
    return { need, title: seenTitle(number, title), text: seenBody(number, body) };
  });
  return replacing(examined, await Promise.all(targets));
}

export async function replacingLastComment(examined: Examined, need: TypedPermission): Promise<Sight> {
  const source = examined.lookups.sourceOf(repoOfNeed(need));
  const [comments, login] = await Promise.all([
    commentsOf(examined, need, Number(need.pr ?? need.issue)),
    viewerLogin(source.api),
  ]);
  const last = comments.findLast(({ user }) => sameName(user?.login ?? "", login));
  if (!last) return {};
  await refuseUnseenEdit(contextOf(examined, need), last);
  return replacing(examined, [{ need, text: seenComment(last) }]);
}
