import type { GraphqlError } from "../../core/api.js";
import { GitHubError, hasCode, withLanded } from "../../core/errors.js";
import { type Search, sendOrFind } from "../../define/lost-answer.js";
import type { SendContext, Together } from "../../define/operation.js";
import { type AliasedField, mutateFields } from "../common/mutate-fields.js";
import {
  findReply,
  findResolved,
  type PostedReply,
  postedOrError,
  type ReplyNode,
  resolveMutation,
  setResolved,
} from "./thread-writes.js";
import type { ThreadReply, ThreadState } from "./types.js";

/** Each reply counts towards GitHub's limit on creating content, and makes a review of its own, which takes time. */
const MOST_REPLIES = 10;
/** A field that fails in one of these ways did not run. */
const REFUSALS = ["FORBIDDEN", "NOT_FOUND", "UNPROCESSABLE"];

export interface Reply {
  number: number;
  thread: string;
  /** The thread's first comment. */
  to: number;
  body: string;
  resolve: boolean;
  /** GraphQL's reply would slip unseen into this account's pending review, where REST refuses. */
  hasPendingReview: boolean;
}

type ThreadWrite = Reply | ThreadState;
/** Undefined means that it surely did not run. */
type Outcome<Result> = Result | GitHubError | undefined;

/** One field of a shared mutation. */
interface Step<Answer, Result> extends Omit<AliasedField, "alias"> {
  /** Undefined if the answer does not show that it ran. */
  read(answer: Answer | null | undefined): Result | undefined;
  find(search: Search): Promise<Result | undefined>;
}

function inDoubt(): GitHubError {
  return new GitHubError(
    "outcome_unknown",
    "GitHub did not say whether this write took effect: look on GitHub before repeating it.",
    { lostTo: "bad_response" },
  );
}

/** Sends the steps in one request, and looks for the effect of each whose answer is lost. */
function sendSteps<Answer, Result>(
  context: SendContext,
  steps: readonly Step<Answer, Result>[],
): Promise<Outcome<Result>[]> {
  if (steps.length === 0) return Promise.resolve([]);
  const refused = new Set<unknown>();
  function tolerate({ type = "", path }: GraphqlError): boolean {
    if (REFUSALS.includes(type)) refused.add(path?.[0]);
    return true;
  }
  const fields = steps.map((step, index) => ({ ...step, alias: `step${index}` }));
  let sending: Promise<Record<string, Answer | undefined>> | undefined;
  return Promise.all(
    fields.map(({ alias, read, find }) => {
      async function send(): Promise<Result | undefined> {
        sending ??= mutateFields<Answer>(context.api, fields, { tolerate });
        const answers = await sending.catch((error: unknown) => {
          // GitHub can run out of resources halfway. Any other plain failure comes before the first field.
          if (hasCode(error, "too_large")) throw inDoubt();
          if (hasCode(error, "outcome_unknown")) throw error;
          return undefined;
        });
        const result = read(answers?.[alias]);
        if (result === undefined && answers && !refused.has(alias)) throw inDoubt();
        return result;
      }
      return sendOrFind(context, send, find).catch((error: unknown) =>
        error instanceof GitHubError ? error : inDoubt(),
      );
    }),
  );
}

function replyStep(
  context: SendContext,
  { thread, body }: Reply,
): Step<{ comment?: ReplyNode | null }, PostedReply | GitHubError> {
  return {
    name: "addPullRequestReviewThreadReply",
    input: { pullRequestReviewThreadId: thread, body },
    selection: "comment{fullDatabaseId url state}",
    read: (answer) => (answer?.comment?.url ? postedOrError(answer.comment) : undefined),
    find: (search) => findReply(context, thread, body, search),
  };
}

function stateStep(
  context: SendContext,
  thread: string,
  resolved: boolean,
): Step<{ thread?: { isResolved: boolean } | null }, true> {
  return {
    name: resolveMutation(resolved),
    input: { threadId: thread },
    selection: "thread{isResolved}",
    read: (answer) => answer?.thread?.isResolved === resolved || undefined,
    find: () => findResolved(context, thread, resolved),
  };
}

function isReply(write: ThreadWrite): write is Reply {
  return "body" in write;
}

/**
 * The first writes, as far as they can share requests. Two replies to one thread cannot, nor two changes of its state:
 * after a lost answer, their effects could not be told apart.
 */
function firstDistinct(writes: readonly ThreadWrite[]): ThreadWrite[] {
  const replied = new Set<string>();
  const changed = new Set<string>();
  const end = writes.findIndex((write) => {
    const touched = isReply(write) ? (write.resolve ? [replied, changed] : [replied]) : [changed];
    if (touched.some((threads) => threads.has(write.thread))) return true;
    for (const threads of touched) threads.add(write.thread);
    return replied.size > MOST_REPLIES;
  });
  return writes.slice(0, end === -1 ? undefined : end);
}

/** @param resolving What the shared request did about resolving its thread. */
async function finishReply(
  context: SendContext,
  { thread, resolve }: Reply,
  posted: PostedReply,
  resolving: Outcome<true>,
): Promise<ThreadReply | GitHubError> {
  try {
    if (resolving instanceof GitHubError) throw resolving;
    // The shared request did not resolve it. Sent alone, it either works or fails with its exact error.
    if (resolve && !resolving) await setResolved(context, thread, true);
    return { ...posted, resolved: resolve };
  } catch (error) {
    return withLanded(error instanceof GitHubError ? error : inDoubt(), [`posted the reply ${posted.url}`]);
  }
}

/** Two requests, since GitHub goes on after a field that fails, and a thread whose reply failed must stay open. */
async function send(
  all: readonly ThreadWrite[],
  context: SendContext,
): Promise<Outcome<ThreadReply | ThreadState>[]> {
  const writes = firstDistinct(all);
  const replies = writes.filter(isReply);
  const posted = await sendSteps(
    context,
    replies.map((reply) => replyStep(context, reply)),
  );
  const postedOf = (reply: Reply): Outcome<PostedReply> => posted[replies.indexOf(reply)];

  const changes = writes.filter((write) => {
    if (!isReply(write)) return true;
    const outcome = postedOf(write);
    return write.resolve && outcome !== undefined && !(outcome instanceof GitHubError);
  });
  const changed = await sendSteps(
    context,
    changes.map((write) => stateStep(context, write.thread, isReply(write) || write.resolved)),
  );

  return Promise.all(
    writes.map((write) => {
      const change = changed[changes.indexOf(write)];
      if (!isReply(write)) return change === true ? { ...write } : change;
      const outcome = postedOf(write);
      return outcome === undefined || outcome instanceof GitHubError
        ? outcome
        : finishReply(context, write, outcome, change);
    }),
  );
}

const threadWrites: Together<ThreadWrite, ThreadReply | ThreadState> = {
  fits: (write) => !isReply(write) || !write.hasPendingReview,
  send,
};

// One object, so that replies and resolves of a batch share their requests. Each payload gets its own kind of output.
export const replying = threadWrites as Together<Reply, ThreadReply>;
export const resolving = threadWrites as Together<ThreadState, ThreadState>;
