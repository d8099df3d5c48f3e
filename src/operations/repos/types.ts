/** A repository, as lists and searches give it. */
export interface RepositorySummary {
  /** `owner/name`. */
  fullName: string;
  description: string | null;
  visibility: "public" | "private" | "internal";
  defaultBranch: string;
  language: string | null;
  topics: string[];
  stars: number;
  forks: number;
  archived: boolean;
  /** Whether it is itself a fork. */
  fork: boolean;
  pushedAt: string | null;
  url: string;
}

/** A repository's metadata. */
export interface Repository extends RepositorySummary {
  homepage: string | null;
  /** The SPDX id, or GitHub's name for a licence that has none. */
  license: string | null;
  /** GitHub counts the two together. */
  openIssuesAndPulls: number;
  /** The repository that it was forked from, unless the policy hides that one. */
  parent?: string;
}

/** A git tag. */
export interface Tag {
  name: string;
  /** The commit that it points at. */
  sha: string;
}
