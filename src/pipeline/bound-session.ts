import type { Reader, Writer } from "../core/api.js";
import { hasCode } from "../core/errors.js";
import type { Bounds } from "./bounds.js";
import { reachOf } from "./graphql-scope.js";

/** Hands out only the reading half of a session, so that a plan cannot write even through a cast. */
export function boundReader(session: Reader, bounds: Bounds): Reader {
  return {
    host: session.host,
    now: () => session.now(),
    async get(path, options) {
      bounds.checkRest(path, false, options?.query);
      return bounds.note(await session.get(path, options));
    },
    async bytes(path, options) {
      bounds.checkRest(path, false, options?.query);
      return session.bytes(path, options);
    },
    async *pages(path, options) {
      bounds.checkRest(path, false, options?.query);
      for await (const page of session.pages<never>(path, options)) yield bounds.note(page);
    },
    async download(path, options) {
      bounds.checkRest(path, false);
      return session.download(path, options);
    },
    async query(document, variables, options) {
      bounds.checkGraphql(document, variables, false);
      return bounds.note(await session.query(document, variables, options));
    },
  };
}

/** How a session's writes ended, apart from those that GitHub plainly refused. */
export interface Tally {
  accepted: number;
  lost: number;
}

export function boundWriter(session: Writer, bounds: Bounds, tally: Tally): Writer {
  /** @param mayRunInPart GitHub may have run some of its fields although it refused the request. */
  async function count<Answer>(sending: Promise<Answer>, mayRunInPart = false): Promise<Answer> {
    try {
      const answer = await sending;
      tally.accepted++;
      return bounds.note(answer);
    } catch (error) {
      if (hasCode(error, "outcome_unknown")) tally.lost++;
      else if (mayRunInPart) tally.accepted++;
      throw error;
    }
  }
  return {
    ...boundReader(session, bounds),
    async write(method, path, body, options) {
      bounds.checkRest(path, true);
      return count(session.write(method, path, body, options));
    },
    async mutate(document, variables, options) {
      bounds.checkGraphql(document, variables, true);
      return count(
        session.mutate(document, variables, options),
        reachOf(document, variables).roots.length > 1,
      );
    },
  };
}
