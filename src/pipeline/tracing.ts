/*
 * Spans leave the application, so they hold only names of our own, codes and numbers: no path, query, text or
 * error message, any of which may quote what a person or a model wrote.
 */

import type { ApprovalOutcome, EventDetail } from "../core/events.js";
import type { SpanAttributes, Tracer, TracerSpan } from "../core/tracer.js";

/** The approval hook has answered. */
interface HookAnswered {
  type: "hook";
  outcome: ApprovalOutcome;
  durationMs: number;
}

/** Turns what happens in one call into spans. */
export type Recorder = (step: EventDetail | HookAnswered) => void;

// OpenTelemetry's own constants, written out so that its package is not needed.
const CLIENT_KIND = 2;
const ERROR_STATUS = { code: 2 };
const SPAN_KEY = Symbol.for("OpenTelemetry Context Key SPAN");

/** An OpenTelemetry context. With one of our own, children find their parent even where no context manager is set up. */
function contextOf(values: ReadonlyMap<symbol, unknown>): object {
  return {
    getValue: (key: symbol) => values.get(key),
    setValue: (key: symbol, value: unknown) => contextOf(new Map(values).set(key, value)),
    deleteValue: (key: symbol) => contextOf(new Map(values).set(key, undefined)),
  };
}

function fail(span: TracerSpan, cause: string): void {
  span.setAttributes({ "error.type": cause });
  span.setStatus(ERROR_STATUS);
}

/** The kind of thing asked for, such as `pulls`, `search` or `graphql`. */
function resourceOf(path: string): string | undefined {
  return /^(?:\/api(?:\/v3)?)?(?:\/repos\/[^/]+\/[^/]+)?\/([a-z_-]+)/.exec(path)?.[1];
}

function recorderOn(tracer: Tracer, span: TracerSpan, startTime: number): Recorder {
  const context = contextOf(new Map([[SPAN_KEY, span]]));
  const startedAt = performance.now();
  const now = (): number => startTime + performance.now() - startedAt;

  /** Steps are reported when they end, so each child is dated back. */
  function child(name: string, durationMs: number, attributes: SpanAttributes, kind?: number): TracerSpan {
    return tracer.startSpan(
      name,
      { kind, attributes, startTime: Math.max(now() - durationMs, startTime) },
      context,
    );
  }

  return (step) => {
    if (step.type === "request") {
      const { method, status } = step;
      const resource = resourceOf(step.path);
      const attributes = {
        "http.request.method": method,
        "http.response.status_code": status,
        "hubkeep.cached": step.cached,
        "hubkeep.quota_left": step.quotaLeft,
      };
      const request = child(
        resource ? `${method} ${resource}` : method,
        step.durationMs,
        attributes,
        CLIENT_KIND,
      );
      if (status === undefined || status >= 400) fail(request, String(status ?? "no_answer"));
      request.end(now());
    } else if (step.type === "wait") {
      child("wait", step.durationMs, { "hubkeep.reason": step.reason }).end(now());
    } else if (step.type === "hook") {
      child("approval", step.durationMs, { "hubkeep.outcome": step.outcome }).end(now());
    } else if (step.type === "approval" && (step.via ?? step.by) === "digest") {
      child("approval", 0, { "hubkeep.outcome": step.outcome }).end(now());
    } else if (step.type === "end") {
      if (step.outcome !== "succeeded") fail(span, step.outcome);
      span.end(now());
    }
  };
}

/** Runs `work` in a span of its own, which ends with the call's `end` event. A broken tracer cannot fail the call. */
export function traced<Value>(
  tracer: Tracer,
  operation: string,
  work: (record?: Recorder) => Promise<Value>,
): Promise<Value> {
  const startTime = Date.now();
  let running: Promise<Value> | undefined;
  try {
    tracer.startActiveSpan(
      `hubkeep ${operation}`,
      { startTime, attributes: { "hubkeep.operation": operation } },
      (span) => {
        const record = recorderOn(tracer, span, startTime);
        running = work((step) => {
          try {
            record(step);
          } catch {
            // The span is lost, and the call goes on.
          }
        });
      },
    );
  } catch {
    // The call runs untraced below, unless it has begun.
  }
  return running ?? work();
}
