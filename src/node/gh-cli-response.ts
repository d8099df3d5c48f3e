import { NEVER_CONNECTED, SIGNED_OUT_EXIT_CODE } from "../commands/gh-program.js";
import type { ProgramResult } from "../commands/run-program.js";
import type { Host } from "../core/api.js";
import { GitHubError } from "../core/errors.js";
import { isRepositoryAddress } from "../transport/address.js";
import { isSuccess } from "../transport/answer.js";
import { NotSentError } from "../transport/wire.js";

/** What gh complained of, without its trace and without addresses, one of which may be signed. */
function complaintIn(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() && !line.startsWith("* "));
  return lines
    .join(" ")
    .replace(/"?https?:\/\/\S+/g, "…")
    .replace(/\s+/g, " ")
    .slice(0, 300);
}

function failureWithoutAnswer(host: Host, { exitCode }: ProgramResult, stderr: string): GitHubError {
  if (exitCode === SIGNED_OUT_EXIT_CODE) {
    const { host: name } = new URL(host.webUrl);
    return new NotSentError(
      "unauthenticated",
      `gh is not signed in. Run \`gh auth login --hostname ${name}\`.`,
    );
  }
  const complaint = complaintIn(stderr) || `exit code ${exitCode}`;
  if (exitCode === 0) {
    return new GitHubError(
      "bad_response",
      "gh printed no HTTP response. Check that ghPath is the GitHub CLI.",
    );
  }
  const Failure = NEVER_CONNECTED.test(stderr) ? NotSentError : GitHubError;
  return new Failure(
    "network",
    `gh got no answer from GitHub (${complaint}). Check the network, then try again.`,
  );
}

function headersOf(head: string): Headers {
  const headers = new Headers();
  for (const [, name = "", value = ""] of head.matchAll(/^([\w-]+): ([ -~]*)/gm)) headers.append(name, value);
  // gh may have unpacked or rewritten the body.
  headers.delete("content-length");
  headers.delete("content-encoding");
  return headers;
}

/** The response in the output of `gh api --include`, run with GH_DEBUG=1. */
export function responseOf(host: Host, method: string, result: ProgramResult): Response {
  const stderr = result.stderr.toString();
  // gh prints only the last response, but its trace names every address that it went to.
  const [, redirect] = [...stderr.matchAll(/^\* Request to (\S+)/gm)].map(([, address]) => address);
  if (redirect && (method !== "GET" || isRepositoryAddress(host, redirect))) {
    return new Response(null, { status: 301, headers: { location: redirect } });
  }

  const headEnd = result.stdout.indexOf("\n\r\n");
  const head = result.stdout.toString("latin1", 0, Math.max(headEnd, 0));
  const status = Number(/^HTTP\/[\d.]+ ([2-5]\d\d)\b/.exec(head)?.[1]);
  if (!status) throw failureWithoutAnswer(host, result, stderr);
  if (isSuccess(status) && result.exitCode !== 0) {
    const message = `gh received only part of GitHub's answer (${complaintIn(stderr)}). Try again.`;
    throw new GitHubError("network", message, { status });
  }
  const body = [204, 205, 304].includes(status) ? null : result.stdout.subarray(headEnd + "\n\r\n".length);
  return new Response(body, { status, headers: headersOf(head) });
}
