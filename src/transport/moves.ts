import { type Destination, GitHubError } from "../core/errors.js";
import { parseRepo, sameName } from "../core/names.js";
import { isRecord } from "../core/values.js";
import { type PathSubject, restAddress, restPathOf, subjectOfPath } from "./address.js";
import { type HttpAnswer, peekJson } from "./answer.js";
import { failureOf } from "./failures.js";
import { isRedirect, read } from "./read.js";
import { type ApiRequest, excerpt, nameOf, type SessionState } from "./request.js";

const CONFIRMED_FOR_MS = 30_000;

function lookUpRequest({ shared }: SessionState, path: string): ApiRequest {
  return {
    method: "GET",
    url: restAddress(shared.host, path),
    path,
    expects: "json",
    shape: subjectOfPath(path).issue ? "number" : "full_name",
  };
}

function textField(answer: HttpAnswer, name: string): string {
  const body = peekJson(answer);
  return isRecord(body) && typeof body[name] === "string" ? body[name] : "";
}

function moved(from: PathSubject, repo: string, number: number | undefined, status: number): GitHubError {
  const transferred = from.issue !== undefined && number !== undefined && number !== from.issue;
  const movedTo: Destination = transferred ? { repo, number } : { repo };
  const message = transferred
    ? `${from.repo}#${from.issue} was transferred and is now ${repo}#${number}. Use that repository and number.`
    : `${from.repo}${from.issue ? `#${from.issue}` : ""} has moved to ${repo}. Use that name.`;
  return new GitHubError("moved", message, { status, movedTo });
}

/** The error for a redirect, which is never followed because it can leave the repository that was authorized. */
export async function redirectError(
  call: SessionState,
  request: ApiRequest,
  answer: HttpAnswer,
): Promise<GitHubError> {
  const { shared } = call;
  const { status } = answer;
  const location = answer.headers.get("location");
  const path = location ? restPathOf(shared.host, location) : undefined;
  const from = subjectOfPath(request.path);
  const to = subjectOfPath(path);
  if (path === undefined || !from.repo || !(to.repo || to.id)) return failureOf(shared, request, answer);

  let { repo } = to;
  if (!repo) {
    try {
      const found = await read(call, lookUpRequest(call, `/repositories/${to.id}`));
      repo = parseRepo(textField(found, "full_name"))?.fullName;
    } catch (error) {
      if (call.signal?.aborted) throw error;
    }
  }
  if (!repo) {
    const message = `${from.repo} has moved, and its new name could not be read. Look it up on GitHub.`;
    return new GitHubError("moved", message, { status });
  }
  if (!sameName(repo, from.repo)) return moved(from, repo, to.issue, status);
  return new GitHubError(
    "moved",
    `GitHub redirected ${nameOf(shared, request)} to ${excerpt(shared, path, 200)}. The repository has not moved, so a branch was probably renamed: use its new name.`,
    { status },
  );
}

/**
 * A transport follows redirects unseen, so this asks what the path's repository or issue calls itself,
 * and throws `moved` if that is something else.
 */
export async function confirmPlace(call: SessionState, path: string): Promise<void> {
  const { host, confirmed } = call.shared;
  const from = subjectOfPath(path);
  if (!from.repo) return;
  const home = `/repos/${from.repo}${from.issue === undefined ? "" : `/issues/${from.issue}`}`;
  if (!call.fresh && (confirmed.get(home) ?? 0) > Date.now()) return;

  const request = lookUpRequest(call, home);
  const answer = await read(call, request);
  if (isRedirect(answer)) throw await redirectError(call, request, answer);
  const to: PathSubject =
    from.issue === undefined
      ? { repo: parseRepo(textField(answer, "full_name"))?.fullName }
      : subjectOfPath(restPathOf(host, textField(answer, "url")));
  if (!to.repo) {
    const message = `GitHub's answer did not confirm the name of ${from.repo}. Try again.`;
    throw new GitHubError("bad_response", message, { status: answer.status });
  }
  if (!sameName(to.repo, from.repo)) throw moved(from, to.repo, to.issue, 301);

  const now = Date.now();
  confirmed.delete(home);
  for (const [other, until] of confirmed) {
    if (until > now) break;
    confirmed.delete(other);
  }
  confirmed.set(home, now + CONFIRMED_FOR_MS);
}

/** Runs a read, and withholds its outcome until a transport's redirect has been ruled out. */
export async function atConfirmedPlace<Value>(
  call: SessionState,
  path: string,
  work: () => Promise<Value>,
): Promise<Value> {
  if (!call.shared.transport) return work();
  const [place, outcome] = await Promise.allSettled([confirmPlace(call, path), work()]);
  if (place.status === "rejected" && (outcome.status === "fulfilled" || place.reason?.code === "moved")) {
    throw place.reason;
  }
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
