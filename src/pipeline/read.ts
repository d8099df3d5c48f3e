import { decodeCursor, encodeCursor, type Position, type TextPosition } from "../core/cursor.js";
import { hasCode } from "../core/errors.js";
import { stableJson } from "../core/hash.js";
import { type Page, takePieces } from "../core/sequence.js";
import type { ReadOperation, Sequence } from "../define/operation.js";
import type { TypedPermission } from "../permissions/language.js";
import { isSame } from "../permissions/match.js";
import { withinReach } from "../permissions/reach.js";
import { foldingBots, measure, type View } from "../render/sections.js";
import type { Session } from "../transport/connection.js";
import { announce, judge, type Verdict } from "./authorize.js";
import type { Call } from "./call.js";
import { createContext, type ToolMode } from "./context.js";
import { mayQuoteContent, noteRead, type Reads, rememberReads } from "./exposure.js";
import { noteOf } from "./notes.js";
import { type CachedPage, resumeOrRead } from "./page-cache.js";
import { assess, type Preparable, type Prepared, previewInput } from "./prepare.js";
import type { Sightings } from "./seen.js";
import { type Withholding, withholdingFor } from "./trust/withholding.js";
import { type Input, targetOf } from "./validate.js";
import { admit } from "./write.js";

/** A read's data, with what a tool needs to page through its text. */
interface Reading {
  data: unknown;
  /** The input that was answered, which names the new place if the repository moved. */
  input: Input;
  position: Position;
  /** What `data` holds. A tool remembers as much of it as it prints. */
  seen: Sightings;
  /** Present when `data` is kept for the next page. */
  cached?: CachedPage;
  cursorAt(text: TextPosition): Promise<string>;
}

/** Folds bots' prose, but only for a tool through which the model can ask for it whole. */
export function asFolded(
  view: View,
  operation: ReadOperation,
  input: Input,
  tool?: Pick<ToolMode, "modelRules">,
): View {
  const canUnfold = tool?.modelRules && "unfold" in operation.input.shape;
  return canUnfold && input.unfold !== true ? foldingBots(view) : view;
}

/** Room for the line that gives an ordinary cursor. A longer one only moves the cut into the text. */
const CURSOR_LINE_CHARS = 160;
const MOST_MOVES = 2;

/** A read, for when a person must be asked about it or a single-use grant must be used up. */
export function readTask(
  call: Call,
  input: Input,
  needs: readonly TypedPermission[],
  filtered?: boolean,
): Preparable {
  const summary = `Read ${call.operation}${input.repo ? ` in ${input.repo}` : ""}`;
  const draft = { summary, preview: previewInput(input), payload: input };
  return { call, prepare: () => assess(call, { input, draft, needs }, filtered) };
}

export async function needsOf(
  call: Call,
  operation: ReadOperation,
  input: Input,
): Promise<TypedPermission[]> {
  const { defaultRepo, rules } = call.client;
  const asked = operation.permissions(input, targetOf(input, defaultRepo));
  return operation.spansRepos ? withinReach(rules, (await judge(call, [])).memory, asked) : asked;
}

export async function prepareRead(call: Call, operation: ReadOperation, input: Input): Promise<Prepared> {
  return readTask(call, input, await needsOf(call, operation, input), operation.filters).prepare();
}

async function authorizeRead(
  call: Call,
  operation: ReadOperation,
  input: Input,
  tool?: ToolMode,
): Promise<Verdict> {
  const needs = await needsOf(call, operation, input);
  const verdict = await judge(call, needs, operation.filters);
  const isApproved = (need: TypedPermission): boolean =>
    tool?.approvedReads?.some((read) => isSame(read, need)) ?? false;
  if (verdict.decision === "ask" && verdict.lacking.every(isApproved)) return verdict;
  // Most reads are simply allowed, and should not pay for a preview and a digest.
  if (verdict.decision !== "allow" || verdict.rulings.some(({ spends }) => spends)) {
    return (await admit(readTask(call, input, needs, operation.filters))).verdict;
  }
  announce(call, verdict);
  return verdict;
}

export async function runRead(
  call: Call,
  operation: ReadOperation,
  given: Input,
  tool?: ToolMode,
): Promise<Reading> {
  const { cursor, ...asked } = given;
  const query = (): string =>
    stableJson([
      call.operation,
      call.client.connection.host.restUrl,
      { ...asked, repo: asked.repo?.toLowerCase(), limit: undefined },
    ]);
  const position: Position =
    cursor === undefined ? { piece: { index: 0 } } : await decodeCursor(query(), cursor);
  const continued = cursor !== undefined;
  let cached: CachedPage | undefined;

  function cursorFor(place: Position): Promise<string> {
    if (cached?.revalidation) call.client.pageCache = cached;
    return encodeCursor(query(), place);
  }

  async function resume<Value>(session: Session, name: string, work: () => Promise<Value>): Promise<Value> {
    const earlier = continued ? call.client.pageCache : undefined;
    // It is cached again only if this page ends with a cursor too.
    if (earlier?.name === name) call.client.pageCache = undefined;
    cached = await resumeOrRead(session, name, earlier, work);
    return cached.value as Value;
  }

  async function take<Piece>(sequence: Sequence<Piece>, withholding?: Withholding): Promise<Page<Piece>> {
    const start = { ...position.piece, pageSize: position.piece.pageSize ?? sequence.pageSize };
    const chunks = sequence.chunks(start.from, start.pageSize ?? 100, start.index);
    const { rest, ...page } = await takePieces(
      withholding?.judging(chunks, sequence, start.index) ?? chunks,
      start,
      {
        items: sequence.limit ?? Number.POSITIVE_INFINITY,
        pages: call.client.limits.maxPages,
        chars: (tool?.budget ?? Number.POSITIVE_INFINITY) - CURSOR_LINE_CHARS - (sequence.reserve ?? 0),
        sizeOf: (piece) =>
          measure(asFolded(sequence.view(piece), operation, asked, tool), withholding?.screen),
      },
    );
    return rest ? { ...page, next: await cursorFor({ piece: rest }) } : page;
  }

  async function readAt(input: Input, moves: number): Promise<Pick<Reading, "data" | "input" | "seen">> {
    const verdict = await authorizeRead(call, operation, input, tool);
    const reads: Reads = new Map();
    const remember = (): Promise<void> => {
      // A read that filters has noted each item's repository already, which is more exact than its scope.
      if (!operation.filters) for (const { need } of verdict.rulings) noteRead(reads, need);
      return rememberReads(call, verdict.memory, reads);
    };
    const session = call.open({ repo: input.repo });
    const withholding = withholdingFor(call, input, tool !== undefined);
    const context = createContext(call, input, verdict, {
      operation,
      reads,
      forModel: tool !== undefined,
      session,
    });
    try {
      const data = await operation.read(input, {
        ...context,
        take: (sequence) => take(sequence, withholding),
        continued,
        note: noteOf(call.client, () => `${query()} ${tool !== undefined}`),
        resume: (name, work) =>
          resume(session, `${query()} ${input.repo} ${Boolean(withholding)} ${name}`, work),
      });
      await remember();
      if (!tool) await context.seen.rememberRead();
      return { data, input, seen: context.seen };
    } catch (error) {
      if (mayQuoteContent(error)) await remember();
      // Remember that it is missing, so that a later write notices if someone has created it since.
      if (hasCode(error, "not_found")) await context.seen.rememberRead();
      if (
        !hasCode(error, "moved") ||
        !error.movedTo ||
        !("repo" in operation.input.shape) ||
        moves >= MOST_MOVES
      )
        throw (await withholding?.cleanError(error)) ?? error;
      // The repository or issue has moved. Start again, so that the policy judges the new place.
      const { repo, number = input.number } = error.movedTo;
      return readAt({ ...input, repo, ...("number" in input && { number }) }, moves + 1);
    }
  }

  const answered = await readAt(asked, 0);
  return {
    ...answered,
    position,
    cached: cached?.value === answered.data ? cached : undefined,
    cursorAt: (text) => cursorFor({ piece: position.piece, text }),
  };
}
