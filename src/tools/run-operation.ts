import type { NamedOperation } from "../define/named.js";
import { type Call, type Client, withCall } from "../pipeline/call.js";
import type { ToolMode } from "../pipeline/context.js";
import { asShownToModel, dryRun } from "../pipeline/dry-run.js";
import { OperationWrite } from "../pipeline/operation-write.js";
import { planOf } from "../pipeline/plans.js";
import { asFolded, prepareRead, runRead } from "../pipeline/read.js";
import { printNotes } from "../pipeline/sent.js";
import { withholdingFor } from "../pipeline/trust/withholding.js";
import type { CallOptions, Plan } from "../pipeline/types.js";
import { type Input, validate } from "../pipeline/validate.js";
import { runWrite } from "../pipeline/write.js";
import { printPage, type ShownText, type TextPaging } from "../render/clip.js";
import { line, type Screen } from "../render/line.js";
import { type Displayed, display, print, type View } from "../render/sections.js";
import { withinBytes } from "./byte-budget.js";
import type { ToolOutput } from "./define-tool.js";
import type { Repaired } from "./repair.js";

export type Printer = (
  sections: Displayed[],
  budget: number,
  paging: TextPaging,
  data: unknown,
) => Promise<string>;

/** One operation, as a tool calls it. */
export interface OperationCall extends Repaired, Pick<ToolMode, "approvedReads"> {
  entry: NamedOperation;
  /** The most characters of output. */
  budget: number;
  /** The most bytes of it in UTF-8. */
  maxBytes?: number;
  dryRun?: boolean;
  /** Applies the operation's `requiredOfModels`. */
  modelRules?: boolean;
  /** Prints a page of a read, for a tool that continues by something other than a cursor. */
  printer?: Printer;
}

/** The token goes before the text is cut, since a cut could split it past recognition. */
export function displayFor({ connection: { redact } }: Client, view: View, screen?: Screen): Displayed[] {
  return display(view, screen).map((section) => ({
    ...section,
    head: redact(section.head),
    body: redact(section.body),
  }));
}

/** An operation's view as a model may see it, without what the policy withholds. */
export async function displayResult(call: Call, input: Input, view: View): Promise<Displayed[]> {
  const withholding = withholdingFor(call, input);
  return displayFor(call.client, [await withholding?.judge(view), ...view], withholding?.screen);
}

export function describeDryRun({ decision, warnings, preview }: Plan): string {
  const lines = warnings.map((warning) => `Warning: ${warning}`);
  return [`Dry run: nothing was sent. The policy's decision: ${decision}.`, ...lines, preview].join("\n");
}

async function answerWrite(write: OperationWrite, isDryRun = false): Promise<ToolOutput> {
  if (isDryRun) {
    const prepared = await dryRun(write, true);
    const plan = await planOf(prepared, true);
    return { output: describeDryRun({ ...plan, ...(await asShownToModel(write, prepared)) }), data: plan };
  }
  const sent = await runWrite(write);
  const lines = (await displayResult(write.call, write.input, write.operation.render(sent.data))).map(print);
  return { output: [...lines, ...printNotes(sent)].join("\n"), data: sent.data };
}

export function runOperation(
  client: Client,
  tool: OperationCall,
  options: CallOptions | undefined,
): Promise<ToolOutput> {
  const { name, operation } = tool.entry;
  return withCall(client, name, options, async (call) => {
    const input = validate(operation, tool.input, client.defaultRepo, tool);
    if (operation.kind === "read") {
      const {
        data,
        position,
        cached,
        cursorAt,
        seen,
        input: answered,
      } = await runRead(call, operation, input, tool);
      const continued = position.piece.from !== undefined || position.piece.index > 0;
      const moved = answered.repo !== input.repo && line`[note] This has moved to ${answered.repo}.`;
      const sections =
        cached?.sections ??
        (await displayResult(call, answered, [
          moved,
          ...asFolded(operation.render(data, answered, { continued }), operation, answered, tool),
        ]));
      if (cached) cached.sections = sections;
      const next =
        operation.givesCursors === false ? undefined : (data as { next?: string } | undefined)?.next;
      let texts: ShownText[] = [];
      const paging: TextPaging = {
        start: position.text,
        next,
        cursorAt,
        onShown: (shown) => {
          texts = shown;
        },
      };
      const { printer = printPage as Printer } = tool;
      const output = await withinBytes(tool, (budget) => printer(sections, budget, paging, data));
      await seen.rememberRead({ texts, isFirst: !continued && !position.text });
      return { output, data };
    }
    const write = new OperationWrite(call, operation, input, true);
    return answerWrite(write, tool.dryRun).catch(async (error: unknown) => {
      throw (await write.withholding?.cleanError(error)) ?? error;
    });
  });
}

export function planOperation(
  client: Client,
  tool: OperationCall,
  options: CallOptions | undefined,
): Promise<Plan> {
  const { name, operation } = tool.entry;
  return withCall(client, name, options, async (call) => {
    const input = validate(operation, tool.input, client.defaultRepo, tool);
    if (operation.kind === "read") return planOf(await prepareRead(call, operation, input), true);
    const prepared = await dryRun(new OperationWrite(call, operation, input, true));
    // A dry run asks nobody, so a framework must not pause for it.
    return planOf(tool.dryRun ? { ...prepared, decision: "allow" } : prepared, true);
  });
}
