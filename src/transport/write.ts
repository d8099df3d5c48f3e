import { GitHubError } from "../core/errors.js";
import { isBusy } from "../core/semaphore.js";
import { type HttpAnswer, isServerFault, isSuccess } from "./answer.js";
import { withCredential } from "./authenticate.js";
import type { Credential } from "./credentials.js";
import { exchange } from "./exchange.js";
import { checkAnswer } from "./failures.js";
import { codeOf, errorsOf, graphqlFailure, hasData } from "./graphql.js";
import { pace } from "./pacing.js";
import { isRateLimit, withinRateLimits } from "./rate-limits.js";
import { isRedirect } from "./read.js";
import { type ApiRequest, nameOf, type SessionState } from "./request.js";
import { noteWriteEnded } from "./single-flight.js";
import { NotSentError } from "./wire.js";

function outcomeUnknown(call: SessionState, request: ApiRequest, fault: GitHubError): GitHubError {
  // The fault's advice is to try again, which is just what must not be done blindly.
  const [cause] = fault.message.split(/\.(?: |$)/, 1);
  return new GitHubError(
    "outcome_unknown",
    `${cause}. The write (${nameOf(call.shared, request)}) may have taken effect: look on GitHub before repeating it.`,
    { lostTo: fault.code, ...(fault.status === undefined ? {} : { status: fault.status }) },
  );
}

async function writeOnce(
  call: SessionState,
  credential: Credential,
  request: ApiRequest,
  wasQueued: boolean,
): Promise<HttpAnswer> {
  let hasLeft = false;
  const takeTurn = async (): Promise<void> => {
    const wasPaced = await pace(call, credential, request);
    await call.beforeWrite?.(wasPaced || wasQueued || call.state.waitedMs > 0);
    hasLeft = true;
  };
  try {
    const answer = await exchange(call, credential, request, takeTurn);
    if (answer.status !== 401 && !isRateLimit(call.shared, request, answer)) call.state.writesSent += 1;
    return answer;
  } catch (error) {
    if (!hasLeft || error instanceof NotSentError || !(error instanceof GitHubError)) throw error;
    call.state.writesSent += 1;
    throw outcomeUnknown(call, request, error);
  } finally {
    noteWriteEnded();
  }
}

function checkWrite(call: SessionState, request: ApiRequest, answer: HttpAnswer): void {
  try {
    checkAnswer(call.shared, request, answer);
  } catch (error) {
    const isRefusal = !isSuccess(answer.status) && !isServerFault(answer.status);
    throw isRefusal ? error : outcomeUnknown(call, request, error as GitHubError);
  }
  if (request.expects !== "graphql") return;
  const errors = errorsOf(answer);
  // An error below the top level arose while the result of a finished mutation was being read.
  const mayHaveRun = errors.some((error) => codeOf(error) === "network" || (error.path?.length ?? 0) > 1);
  if (errors.length === 0 ? !hasData(answer) : mayHaveRun) {
    throw outcomeUnknown(call, request, graphqlFailure(call.shared, answer, errors));
  }
}

/** A checked success or a redirect. It is sent again only after a 401 or a rate limit, which prove it had no effect. */
export function write(call: SessionState, request: ApiRequest): Promise<HttpAnswer> {
  return withCredential(call, request.path, async (credential) => {
    const gate = { key: `write ${credential.id}`, size: 1 };
    const wasQueued = isBusy(gate.key);
    const answer = await withinRateLimits(call, credential, request, gate, () =>
      writeOnce(call, credential, request, wasQueued),
    );
    if (!isRedirect(answer)) checkWrite(call, request, answer);
    return answer;
  });
}
