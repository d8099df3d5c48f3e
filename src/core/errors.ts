import { CLIENT_NAMES, type Problem, sayProblem, toProblem, type Vocabulary } from "./wording.js";

/** Why a call failed. */
export type ErrorCode =
  | "invalid_input"
  | "permission_denied"
  | "approval_rejected"
  | "blocked"
  | "stale"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "moved"
  | "conflict"
  | "unprocessable"
  | "rate_limited"
  | "too_large"
  | "timeout"
  | "aborted"
  | "network"
  | "bad_response"
  | "outcome_unknown"
  | "unsupported"
  | "operation_bug";

/** Where a renamed repository or a transferred issue now lives. */
export interface Destination {
  /** `owner/name`. */
  repo: string;
  /** The new number of a transferred issue. */
  number?: number;
}

/** What an error knows beyond its code and message. */
export interface ErrorDetails {
  /** GitHub's HTTP status, when GitHub answered. */
  status?: number;
  /** The permissions that the call lacked. */
  permissions?: string[];
  /** Whether asking for `permissions` could help. */
  grantable?: boolean;
  /** When a rate limit ends. */
  retryAt?: Date;
  /** With `moved`: the new location. */
  movedTo?: Destination;
  /** With `outcome_unknown`: the fault that lost GitHub's answer. */
  lostTo?: ErrorCode;
  /** The steps that took effect before a write of several steps failed. Empty if a lost write proved to have none. */
  landed?: string[];
  /** With `operation_bug`: what the operation threw. */
  cause?: unknown;
}

/**
 * The one error that hubkeep throws. Its message says what to do next.
 * @example
 * if (error instanceof GitHubError && error.code === "rate_limited") console.log(error.retryAt);
 */
export class GitHubError extends Error implements ErrorDetails {
  override readonly name = "GitHubError";
  /** Why the call failed. */
  readonly code: ErrorCode;
  declare readonly status?: number;
  declare readonly permissions?: string[];
  declare readonly grantable?: boolean;
  declare readonly retryAt?: Date;
  declare readonly movedTo?: Destination;
  declare readonly lostTo?: ErrorCode;
  declare readonly landed?: string[];

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is GitHubError {
  return error instanceof GitHubError && codes.includes(error.code);
}

/** For `catch`: gives undefined for an error with one of these codes, and throws any other. */
export function undefinedOn(...codes: ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
  };
}

export function detailsOf(error: GitHubError): ErrorDetails {
  const { name: _name, code: _code, ...details } = error;
  return details;
}

/** The same error in other words. */
export function reword(error: GitHubError, message: string, details: ErrorDetails = {}): GitHubError {
  return new GitHubError(error.code, message, { ...detailsOf(error), ...details });
}

/** The error of a write that failed after these of its steps had landed. */
export function withLanded(error: GitHubError, landed: string[]): GitHubError {
  return reword(error, `${error.message}\nAlready done: ${landed.join("; ")}.`, { landed });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const phrases = new WeakMap<GitHubError, (names: Vocabulary) => string>();

/** An error whose message mentions fields or operations, which {@link inVocabulary} can name in another way. */
export function phrasedError(code: ErrorCode, phrase: (names: Vocabulary) => string): GitHubError {
  const error = new GitHubError(code, phrase(CLIENT_NAMES).toWellFormed());
  phrases.set(error, phrase);
  return error;
}

/** The same error in the names of another interface, whose user could not act on the client's. */
export function inVocabulary(error: unknown, names: Vocabulary): unknown {
  const phrase = error instanceof GitHubError && phrases.get(error);
  return phrase ? reword(error, phrase(names).toWellFormed()) : error;
}

const MOST_PROBLEMS_NAMED = 50;

/** One error for all of a call's problems, so that a model mends them in one attempt. */
export function invalidInput(...problems: (Problem | string)[]): GitHubError {
  return phrasedError("invalid_input", (names) => {
    const named = problems.slice(0, MOST_PROBLEMS_NAMED).map((one) => sayProblem(toProblem(one), names));
    if (problems.length > named.length) named.push(`and ${problems.length - named.length} more`);
    const list = named.length === 1 ? ` ${named[0]}` : named.map((problem) => `\n- ${problem}`).join("");
    return `Invalid input:${list}`;
  });
}

/** Someone's value as it may stand in a message: quoted, escaped and short. */
export function quoted(value: string, maxLength = 80): string {
  return JSON.stringify(value.length > maxLength ? `${value.slice(0, maxLength)}…` : value);
}
