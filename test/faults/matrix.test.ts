import pLimit from "p-limit";
import { describe, it, vi } from "vitest";
import { MISHAPS, type Mishap } from "./faults.js";
import { judge } from "./judge.js";
import { type Run, run } from "./run.js";
import { LABELS } from "./scenarios.js";

// Most of a run is spent waiting out a pause or a timeout, so many go at once.
vi.setConfig({ maxConcurrency: 12, testTimeout: 300_000 });
const together = pLimit(100);

/** On a busy machine a short timeout can hit a healthy request too, so only a finding that outlasts them all counts. */
const TIMEOUTS_MS = [1000, 4000, 16_000];

async function findingsAt(label: string, clean: Run, index: number, mishap: Mishap) {
  const { requests } = clean;
  const usual = requests[index];
  let findings: string[] = [];
  for (const timeoutMs of mishap.silent ? TIMEOUTS_MS : [undefined]) {
    findings = judge(await run({ label, mishap, at: { requests, index }, timeoutMs }), clean, mishap, usual);
    if (findings.length === 0) break;
  }
  const request = usual.fields.join() || usual.line;
  return findings.map((finding) => `${mishap.name} at request ${index + 1} (${request}): ${finding}`);
}

/** In front of any id of the sandbox, these digits make a number that a double cannot hold. */
const HUGE = "90071992547";

/** Stands for a GitHub whose ids have outgrown 2^53. */
const withHugeIds: typeof fetch = async (url, init) => {
  const response = await fetch(String(url).replaceAll(HUGE, ""), init);
  if (!response.headers.get("content-type")?.includes("json") || response.status === 304) return response;
  const headers = new Headers(response.headers);
  headers.delete("content-length");
  const body = (await response.text()).replace(/(?<=id":"?|\/|_r|-)[13]00\d{4}(?:\d{3})?\b/gi, `${HUGE}$&`);
  return new Response(body, { status: response.status, headers });
};

describe.concurrent.each(LABELS)("%s", (label) => {
  it("ends rightly, whichever request meets whichever fault", async ({ expect }) => {
    const clean = await run({ label });
    expect(clean.result.success, clean.result.output).toBe(true);
    const findings = await Promise.all(
      clean.requests.flatMap((usual, index) =>
        MISHAPS.filter(({ fits }) => fits?.(usual) ?? true).map((mishap) =>
          together(findingsAt, label, clean, index, mishap),
        ),
      ),
    );
    expect(findings.flat()).toEqual([]);

    const huge = await run({ label, fetch: withHugeIds });
    const shortened = huge.data?.replace(new RegExp(`"${HUGE}(\\d+)"`, "g"), "$1").replaceAll(HUGE, "");
    expect(shortened, huge.result.output).toBe(clean.data?.replace(/"(\d{7,})"/g, "$1"));
  });
});
