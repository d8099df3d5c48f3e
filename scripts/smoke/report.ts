import { type ErrorCode, GitHubError } from "hubkeep";

type Verdict = "ok" | "skipped" | "FAILED";
type Present<Needs> = { [Name in keyof Needs]-?: NonNullable<Needs[Name]> };

/** Prints one line for each operation, and counts them. */
export class Report {
  readonly #counts: Record<Verdict, number> = { ok: 0, skipped: 0, FAILED: 0 };
  readonly #print: (line: string) => void;

  constructor(print: (line: string) => void) {
    this.#print = print;
  }

  get hasFailures(): boolean {
    return this.#counts.FAILED > 0;
  }

  /**
   * @param needs What earlier reads found, each under the name by which its absence is reported.
   * @param excused Errors that are the right answer for some repositories, such as a conflict for a merge.
   */
  async check<Needs extends object, Result>(
    operation: string,
    needs: Needs,
    run: (found: Present<Needs>) => Promise<Result>,
    excused: ErrorCode[] = [],
  ): Promise<Result | undefined> {
    const [missing] = Object.entries(needs).find(([, value]) => value === undefined || value === null) ?? [];
    if (missing) return this.#note("skipped", operation, `found no ${inWords(missing)}`);
    const startedAt = performance.now();
    try {
      const result = await run(needs as Present<Needs>);
      this.#note("ok", operation, `${Math.round(performance.now() - startedAt)} ms`);
      return result;
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      const verdict = excused.includes(error.code) ? "skipped" : "FAILED";
      return this.#note(verdict, operation, `${error.code}: ${error.message.replace(/[\s\p{C}]+/gu, " ")}`);
    }
  }

  summary(): string {
    const { ok, skipped, FAILED } = this.#counts;
    return `${ok} ok, ${skipped} skipped, ${FAILED} failed. Nothing was written.`;
  }

  #note(verdict: Verdict, operation: string, detail: string): undefined {
    this.#counts[verdict] += 1;
    this.#print(`${verdict.padEnd(8)}${operation.padEnd(20)}${detail}`);
  }
}

function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
