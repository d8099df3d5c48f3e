/** A branch and its head. */
export interface Branch {
  name: string;
  sha: string;
  /** Whether a protection rule applies to it. */
  protected: boolean;
}

/** The branch that `branches.create` made. */
export interface CreatedBranch {
  name: string;
  sha: string;
  url: string;
}

/** The branch that `branches.delete` removed. */
export interface DeletedBranch {
  name: string;
  /** Its last commit. Creating the branch from this restores it. */
  sha: string;
}
