import type { Section } from "../../render/sections.js";
import { mention, shortSha } from "../shared/format.js";
import type { RawUser } from "../shared/pull.js";
import type { Review, ReviewState } from "./types.js";

export interface RawReview {
  id: number;
  user: RawUser | null;
  state: string;
  body: string | null;
  commit_id: string | null;
  submitted_at?: string | null;
  html_url: string;
}

export function toReview(raw: RawReview): Review {
  return {
    id: raw.id,
    author: raw.user?.login ?? null,
    state: raw.state.toLowerCase() as ReviewState,
    body: raw.body ?? "",
    commit: raw.commit_id,
    submittedAt: raw.submitted_at ?? null,
    url: raw.html_url,
  };
}

export function reviewSection({ author, state, commit, body }: Review): Section {
  return {
    head: `${mention(author)} ${state}${commit ? ` at ${shortSha(commit)}` : ""}`,
    body,
    kind: "prose",
  };
}
