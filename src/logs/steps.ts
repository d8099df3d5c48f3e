import { cleanLine, detach, isStamped, stampTimeOf } from "./clean.js";
import { HIDES_EXIT_CODE, mayFollowFrom, suspicionOf } from "./earlier.js";
import { shorten, toEntry } from "./entry.js";
import { HunkReader } from "./hunks.js";
import { ReportCollector, type ScannedOutput } from "./reports.js";
import { Rank } from "./signals.js";
import type { StepOutput } from "./step-output.js";

/** When a failed step ran, in epoch milliseconds. */
export interface StepWindow {
  start: number;
  end: number;
}

const RUN = "##[group]Run ";
const CLEAN_UP = /^(?:Post job cleanup\.|Cleaning up orphan processes)$/;
const SETTINGS = /^(?:with:|env:|shell: |##\[endgroup\])/;
const SCRIPT_COLOUR = "\x1b[36;1m";
const MOST_STEPS_KEPT = 3;
const MOST_LEADS = 2;
const MOST_SCRIPT_LINES = 10;
const MOST_GATE_LINES = 4;
/** The API gives a step's times in whole seconds. */
const SECOND = 1000;

/** Whether only the runner spoke in a step, to give its exit code. */
export function isSilent({ tail, hasFailed }: StepOutput): boolean {
  return (
    hasFailed && tail.every(({ body, signal }) => body.startsWith("##[") && signal?.rank === Rank.summary)
  );
}

/** Whether a script failed on purpose and said little, as one does that checks the outcome of an earlier step. */
function isGate({ title, script, tail, hasFailed }: StepOutput): boolean {
  return (
    hasFailed &&
    tail.length <= MOST_GATE_LINES &&
    [title, ...script].some((line) => /\bexit [1-9]/.test(line?.text ?? ""))
  );
}

/** How likely a step is to have failed the job. Each sign outweighs all the later ones together. */
function weightOf({ hasFailed, isInWindow, isCleanUp, reports, tail }: StepOutput): number {
  const hasErrors = reports.some(({ rank }) => rank >= Rank.summary);
  const signs = [hasFailed, isInWindow, !isCleanUp, !hasFailed && hasErrors, tail.length > 0];
  return signs.reduce((weight, sign) => weight * 2 + Number(sign), 0);
}

function newStep(title: StepOutput["title"], isCleanUp: boolean): Omit<StepOutput, keyof ScannedOutput> {
  return {
    title,
    script: [],
    leads: [],
    hidesExitCode: false,
    hasFailed: false,
    isInWindow: false,
    isCleanUp,
  };
}

/** Splits a log into steps as it goes by, and keeps those that most likely failed the job. */
export class StepScanner {
  private suspects: StepOutput[] = [];
  private weight = -1;
  private collector = new ReportCollector();
  private step = newStep(undefined, false);
  private readonly hunks = new HunkReader();
  private lastRun: StepOutput | undefined;
  private lastFailed: StepOutput | undefined;
  /** The steps that most seem to have failed although they exited 0, the likeliest last. */
  private doubtful: StepOutput[] = [];
  /** A line that starts a step, unless a program printed it to name a group of its own. */
  private pendingTitle: StepOutput["title"];
  private isInHeader = false;
  private isInMessage = false;
  private lastRaw = "";

  constructor(private readonly windows: readonly StepWindow[]) {}

  add(line: number, raw: string): void {
    const text = cleanLine(raw);
    const title = this.pendingTitle;
    this.pendingTitle = undefined;
    if (title && (raw.includes(SCRIPT_COLOUR) || SETTINGS.test(text) || title.text === RUN + text)) {
      this.startStep({ line: title.line, text: detach(shorten(title.text.slice("##[group]".length), 120)) });
      this.isInHeader = true;
    }

    if (text.startsWith("##[")) {
      const isError = text.startsWith("##[error]");
      // The header echoes the script and its settings, which ran nothing.
      this.isInHeader = false;
      this.isInMessage = isStamped(raw) && (isError || text.startsWith("##[warning]"));
      if (text.startsWith(RUN)) this.pendingTitle = { line, text };
      if (!isError && !text.startsWith("##[warning]")) return;
      this.step.hasFailed ||= isError;
      this.step.isInWindow ||= isError && this.isInWindow(raw);
    } else if (this.isInHeader) {
      this.step.hidesExitCode ||= HIDES_EXIT_CODE.test(text);
      if (!title && raw.includes(SCRIPT_COLOUR) && this.step.script.length < MOST_SCRIPT_LINES)
        this.step.script.push(toEntry(line, detach(shorten(text, 200))));
      return;
    } else if (text.length < 30 && CLEAN_UP.test(text)) {
      this.startStep(undefined, true);
      return;
    } else if (this.isInMessage && isStamped(raw)) {
      this.isInMessage = false;
    }
    this.lastRaw = raw;
    this.collector.add(this.hunks.read(toEntry(line, text)), this.isInMessage && !text.startsWith("##["));
  }

  finish(): StepOutput[] {
    this.startStep(undefined);
    return [...new Set(this.suspects.flatMap((step) => [...step.leads, step]))];
  }

  private isInWindow(raw: string): boolean {
    const time = stampTimeOf(raw);
    return this.windows.some(({ start, end }) => time >= start && time < end + SECOND);
  }

  private leadsOf(failed: StepOutput): StepOutput[] {
    if (isGate(failed) && this.lastFailed) return [this.lastFailed];
    const leads = this.doubtful.filter((earlier) => isGate(failed) || mayFollowFrom(failed, earlier));
    return leads.length === 0 && isGate(failed) && isSilent(failed) && this.lastRun ? [this.lastRun] : leads;
  }

  private remember(step: StepOutput): void {
    if (step.hasFailed) {
      if (!isGate(step)) this.lastFailed = step;
    } else if (step.title && step.tail.length > 0) {
      this.lastRun = step;
      if (suspicionOf(step) === 0) return;
      this.doubtful = [...this.doubtful, step]
        .sort((left, right) => suspicionOf(left) - suspicionOf(right))
        .slice(-MOST_LEADS);
    }
  }

  private startStep(title: StepOutput["title"], isCleanUp = false): void {
    if (!this.step.hasFailed) this.step.isInWindow = this.isInWindow(this.lastRaw);
    const output: StepOutput = { ...this.step, ...this.collector.finish() };
    if (output.hasFailed) output.leads = this.leadsOf(output);
    this.remember(output);
    const weight = weightOf(output);
    if (weight > this.weight || (weight === this.weight && !output.hasFailed)) this.suspects = [output];
    else if (weight === this.weight) this.suspects.push(output);
    // The first to fail is often the reason for the others.
    if (this.suspects.length > MOST_STEPS_KEPT) this.suspects.splice(1, 1);
    this.weight = Math.max(weight, this.weight);

    this.collector = new ReportCollector();
    this.step = newStep(title, isCleanUp);
    this.lastRaw = "";
  }
}
