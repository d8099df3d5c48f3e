/** A step as a test describes it. `exit` other than 0 fails it. */
export interface Step {
  run: string;
  output: string | string[];
  exit?: number;
}

export const LOG_START = Date.parse("2026-03-01T10:00:00Z");

/** A job's log as the runner writes it. Step `n`, counted from 0, runs in minute `n + 1`. */
export function jobLog(...steps: Step[]): string {
  const parts = [
    ["Current runner version: '2.330.0'", "##[group]Operating System", "Ubuntu", "##[endgroup]"],
    ...steps.map(({ run, output, exit = 0 }) => [
      `##[group]Run ${run.split("\n")[0]}`,
      ...run.split("\n").map((line) => `\x1b[36;1m${line}\x1b[0m`),
      "shell: /usr/bin/bash -e {0}",
      "##[endgroup]",
      ...[output].flat().flatMap((text) => text.split("\n")),
      ...(exit ? [`##[error]Process completed with exit code ${exit}.`] : []),
    ]),
    [
      "Post job cleanup.",
      "[command]/usr/bin/git version",
      "fatal: no such section",
      "Cleaning up orphan processes",
    ],
  ];
  const stamp = (minute: number) => new Date(LOG_START + minute * 60_000).toISOString().replace("Z", "4567Z");
  return `\uFEFF${parts.map((lines, minute) => lines.map((line) => `${stamp(minute)} ${line}\n`).join("")).join("")}`;
}

/** The times of step `n` of a {@link jobLog}, as the sandbox takes them. */
export function timesOf(step: number) {
  const at = new Date(LOG_START + (step + 1) * 60_000).toISOString().replace(".000", "");
  return { startedAt: at, completedAt: at };
}

/** Tests that pass, many with trouble in their names. */
export function passingTests(count: number): string[] {
  const names = [
    "throws an Error: bad input",
    "parses dates",
    "reports 3 failed uploads",
    "FAILED is a state",
  ];
  return Array.from(
    { length: count },
    (_, index) => `  ✓ suite ${index} > ${names[index % 4]} (${index % 9} ms)`,
  );
}

/** A job for the sandbox whose one step printed `output` and failed. */
export function failedJob(name: string, output: string | string[]) {
  return {
    name,
    steps: [{ name: "Run the tests", conclusion: "failure", ...timesOf(0) }],
    log: jobLog({ run: "npm test", output, exit: 1 }),
  };
}
