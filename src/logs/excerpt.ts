import type { Download } from "../core/api.js";
import { hasCode } from "../core/errors.js";
import { readBatches, START } from "./batches.js";
import type { NumberedLine } from "./clean.js";
import { selectLogLines } from "./select.js";
import { StepScanner, type StepWindow } from "./steps.js";

interface Excerpt {
  lines: NumberedLine[];
  totalLines: number;
  /** Lines of the failed steps that read as errors and are not among `lines`. */
  omittedErrors: number;
  incomplete?: string;
}

/**
 * Finds the lines that say why a job failed, in one pass and in bounded memory.
 * @param windows When the failed steps ran, which tells them from steps whose failure was tolerated.
 * @param budget About how many tokens the lines may take.
 */
export async function excerptOf(
  download: Download,
  windows: readonly StepWindow[],
  budget: number,
): Promise<Excerpt> {
  const scanner = new StepScanner(windows);
  let totalLines = 0;
  let incomplete: string | undefined;
  try {
    for await (const { line, lines } of readBatches(download, START)) {
      for (let index = 0; index < lines.length; index++) scanner.add(line + index, lines[index] ?? "");
      totalLines = line + lines.length - 1;
    }
  } catch (error) {
    if (!hasCode(error, "too_large")) throw error;
    incomplete = `The log is over limits.maxResponseBytes and the rest could not be fetched in parts, so only its first ${totalLines} lines were read.`;
  }

  // A step that exited 0 is only a guess, and gets what the failed ones leave.
  const steps = scanner.finish().sort((left, right) => Number(right.hasFailed) - Number(left.hasFailed));
  let left = budget;
  const selections = steps.map((step, index) => {
    const selection = selectLogLines(step, left / Math.min(2, steps.length - index));
    left -= selection.spent;
    return selection;
  });
  return {
    lines: selections.flatMap(({ lines }) => lines).sort((left, right) => left.line - right.line),
    totalLines,
    omittedErrors: selections.reduce((sum, { omitted }) => sum + omitted, 0),
    ...(incomplete && { incomplete }),
  };
}
