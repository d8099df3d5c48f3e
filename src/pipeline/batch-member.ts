import type { GitHubError } from "../core/errors.js";
import type { OnceRecord } from "./once.js";
import type { OperationWrite } from "./operation-write.js";
import type { Prepared } from "./prepare.js";
import type { Sent } from "./sent.js";

/** One write of a batch. `prepared` is set while it waits to be sent, and `outcome` once it has ended. */
export interface Member {
  write: OperationWrite;
  record: OnceRecord;
  prepared?: Prepared;
  outcome?: Sent<unknown> | GitHubError;
  /** Its last check held up a shared request, so it joins no other. */
  goesAlone?: boolean;
}

export type ReadyMember = Member & { prepared: Prepared };

/** A write that has ended, with its result or its error. */
export type EndedMember = Required<Pick<Member, "write" | "outcome">>;

export function isReady(member: Member): member is ReadyMember {
  return member.prepared !== undefined && member.outcome === undefined;
}
