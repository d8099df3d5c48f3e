import type { Sandbox } from "../sandbox/index.js";
import { timed } from "./measure.js";

/**
 * Times work without the sandbox's share. The sandbox runs in this process, and serves a request in one go
 * between its two hooks, so with no latency all the rest is the client's.
 */
export async function ownTime<Value>(
  sandbox: Sandbox,
  work: () => Promise<Value>,
): Promise<{ value: Value; ms: number }> {
  let [serving, since, served] = [0, 0, 0];
  const always = { times: Number.POSITIVE_INFINITY };
  const enter = () => {
    if (serving++ === 0) since = performance.now();
  };
  const leave = () => {
    if (--serving === 0) served += performance.now() - since;
  };
  const rules = [sandbox.before(/^/, enter, always), sandbox.after(/^/, leave, always)];
  const { value, ms } = await timed(work);
  for (const rule of rules) rule.remove();
  return { value, ms: ms - served };
}
