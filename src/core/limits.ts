/** The bounds on what one call may fetch, wait for and return. */
export interface Limits {
  /** Pages that one list may fetch in one call. Default 10. */
  maxPages: number;
  /** Length of a tool's whole output, notices included. Default 60,000; at least 500. */
  maxOutputChars: number;
  /** Time for one request, body included. Default 60,000. */
  timeoutMs: number;
  /** Longest wait for a rate limit before failing with `retryAt`. Default 10,000. */
  maxWaitMs: number;
  /** Time between one credential's writes after a burst of five, as GitHub asks. Default 1,000; 0 suits a test server. */
  writeSpacingMs: number;
  /** Size of one file read. Default 2 MiB. */
  maxFileBytes: number;
  /** Size of all the files of a commit whose archive `files.grep` will unpack. Default 256 MiB. */
  maxArchiveBytes: number;
  /** Size of one response. Default 48 MiB. */
  maxResponseBytes: number;
}

export const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  maxPages: 10,
  maxOutputChars: 60_000,
  timeoutMs: 60_000,
  maxWaitMs: 10_000,
  writeSpacingMs: 1000,
  maxFileBytes: 2 * MIB,
  maxArchiveBytes: 256 * MIB,
  maxResponseBytes: 48 * MIB,
};

/** Below this, a page has no room for content beside its heading and its cursor. */
export const MIN_OUTPUT_CHARS = 500;

/** The most UTF-8 bytes that one unit of a string's `length` can take. */
export const MOST_BYTES_PER_CHAR = 3;
