import { toBase64, toBytes } from "../common/blob.js";
import type { CreatedCommit } from "./types.js";

/** What a commit does to one path. It has one of `text`, `base64` and `oid`. */
export interface FileWrite {
  path: string;
  /** Null deletes the file. */
  text?: string | null;
  base64?: string;
  /** An object that exists already: a blob of this repository, or a submodule's commit. */
  oid?: string;
  /** The blob that is replaced, so that an approval ends if it changes on the base. */
  replaces?: string;
  executable?: true;
  /** Git's mode, where the file is not executable and the mode must be set all the same. */
  mode?: string;
  /** It takes the place of a folder, or its folder that of a file, which this commit deletes. */
  needsRoom?: true;
}

export interface CommitPayload {
  repositoryId: string;
  branch: string;
  /** Absent if the branch is to be created. */
  branchId?: string;
  from?: string;
  /** Absent for the first commit of a repository. */
  parent?: { commit: string; tree: string };
  headline: string;
  body: string;
  files: FileWrite[];
  /** GraphQL did not answer. The commit is then not signed, so an approval of the one does not hold for the other. */
  isByRest?: true;
  notes: string[];
  /** Further notes, which follow from `files` and so are no part of the digest. */
  remarks: string[];
  /** No part of the digest either. */
  tally: Pick<CreatedCommit, "moves" | "replacements">;
}

/** Any commit but a repository's first. */
export type ChildCommit = CommitPayload & Required<Pick<CommitPayload, "parent">>;

export interface Landed {
  oid: string;
  url: string;
}

export function commitMessageOf({ headline, body }: Pick<CommitPayload, "headline" | "body">): string {
  return body ? `${headline}\n\n${body}` : headline;
}

export function base64Of({ text, base64 }: FileWrite): string {
  return base64 ?? toBase64(toBytes(text ?? ""));
}

export function modeOf({ executable, mode = "100644" }: FileWrite): string {
  return executable ? "100755" : mode;
}

/** `createCommitOnBranch` takes only content. It has no field for a mode, and does not promise to keep one. */
export function needsGitData(files: readonly FileWrite[]): boolean {
  return files.some(({ executable, mode, oid, needsRoom }) => executable || mode || oid || needsRoom);
}
