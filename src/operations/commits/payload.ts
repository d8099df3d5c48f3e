export interface FileWrite {
  path: string;
  /** Null deletes the file. */
  text: string | null;
  /** The blob that is replaced, so that an approval ends if it changes on the base. */
  replaces?: string;
  executable?: true;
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
  notes: string[];
}

export interface Landed {
  oid: string;
  url: string;
}

export function messageOf({ headline, body }: Pick<CommitPayload, "headline" | "body">): string {
  return body ? `${headline}\n\n${body}` : headline;
}

/** `createCommitOnBranch` has no field for a mode, and does not promise to keep one. */
export function needsGitData(files: readonly FileWrite[]): boolean {
  return files.some(({ executable }) => executable);
}
