import type { Scanner } from "./alerts.js";
import type { Changes } from "./git-repo.js";

/** What an account was granted in a repository. */
export type Role = "admin" | "maintain" | "write" | "triage" | "read";

/** A repository's settings, which can be seeded or assigned later. */
export interface RepoSettings {
  private: boolean;
  /** What every token may do here. With "none", a private repository answers 404. */
  access: "write" | "read" | "none";
  defaultBranch: string;
  description: string | null;
  language: string | null;
  topics: string[];
  stars: number;
  archived: boolean;
  hasIssues: boolean;
  hasDiscussions: boolean;
  /** The security scanners that are turned on. */
  scanners: Scanner[];
  issueTypes: string[];
  mergeMethods: string[];
  allowsAutoMerge: boolean;
  /** Who can be assigned or asked for a review, besides the holders of tokens with push access. */
  collaborators: string[];
  /** Each login's role, where it is not `write` for a collaborator and nothing for anyone else. */
  roles: Record<string, Role>;
  /** Those with a role who are not in the organisation. */
  outsideCollaborators: string[];
  /** Members who conceal it. An App's token sees them as strangers. */
  privateMembers: string[];
}

/** What `sandbox.addRepo` takes. */
export interface RepoSeed extends Partial<RepoSettings> {
  /** The first commit. Defaults to a README. */
  files?: Changes;
  /** No commits at all. */
  empty?: boolean;
}
