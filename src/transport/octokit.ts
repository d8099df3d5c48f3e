import type { Octokit } from "@octokit/core";

export interface Outgoing {
  method: string;
  url: string;
  headers: Record<string, string | undefined>;
  data?: string;
}

const USER_AGENT = "hubkeep";

/** As much of an empty response as Octokit looks at. A real one costs more to make. */
const handled = (): object => ({ status: 204, headers: [] });

let unpaced: Octokit | undefined;
let Throttled: typeof Octokit | undefined;

export async function loadOctokit(): Promise<Octokit> {
  unpaced ??= new (await import("@octokit/core")).Octokit({ userAgent: USER_AGENT });
  return unpaced;
}

/** The part of a Bottleneck limiter that the throttling plugin uses. */
function limiter(before?: () => Promise<void>): object {
  const self = {
    key: () => self,
    on: () => {},
    async schedule(...parts: unknown[]): Promise<unknown> {
      const [job, ...inputs] = typeof parts[0] === "function" ? parts : parts.slice(1);
      await before?.();
      return (job as (...inputs: unknown[]) => unknown)(...inputs);
    },
  };
  return self;
}

/**
 * An instance whose write waits for `pace`. The plugin's own queues are replaced: they cannot be
 * aborted, allow no burst, and hang concurrent requests on workerd.
 */
export async function loadPacedOctokit(pace: () => Promise<void>): Promise<Octokit> {
  if (!Throttled) {
    const [core, { throttling }] = await Promise.all([
      import("@octokit/core"),
      import("@octokit/plugin-throttling"),
    ]);
    Throttled = core.Octokit.plugin(throttling);
  }
  const open = limiter();
  const throttle = {
    write: limiter(pace),
    global: open,
    notifications: open,
    retryLimiter: open,
    onRateLimit: () => false,
    onSecondaryRateLimit: () => false,
  };
  return new Throttled({ userAgent: USER_AGENT, throttle: throttle as never });
}

/**
 * Has Octokit build the request, and `receive` send it. Octokit never sees the response: it would
 * pass a cut body off as an empty one, corrupt binary text, and turn every fault into a 500.
 */
export async function dispatch<Result>(
  octokit: Octokit,
  outgoing: Outgoing,
  receive: (url: string, init: RequestInit) => Promise<Result>,
): Promise<Result> {
  let result: Promise<Result> | undefined;
  const fetch = (url: string, init: RequestInit): Promise<object> => {
    result = receive(url, init);
    return result.then(handled, handled);
  };
  await octokit.request({ ...outgoing, request: { fetch } });
  return result as Promise<Result>;
}
