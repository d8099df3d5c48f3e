import { route } from "../../core/route.js";
import { creationOf, type Search } from "../../define/lost-answer.js";
import type { Source } from "../../define/operation.js";
import { findSent, scan } from "../common/scan.js";
import { sameText } from "../common/text.js";
import type { RawComment, RawItem } from "./item.js";

// For `sendOrFind`: the writes that GitHub would take a second time, whether an operation or `gh` sent them.

export function findComment(
  source: Source,
  sent: { number: number; body: string },
  search: Search,
): Promise<RawComment | undefined> {
  const path = route`/repos/${source.repo}/issues/${sent.number}/comments`;
  const isAlike = (raw: RawComment): boolean => sameText(raw.body, sent.body);
  const pages = scan<RawComment>(source, "comments", path, { query: { since: search.since }, shape: ["id"] });
  return findSent(pages, search, isAlike, creationOf);
}

export function findIssue(
  source: Source,
  sent: { title: string; body?: string },
  search: Search,
): Promise<RawItem | undefined> {
  const path = route`/repos/${source.repo}/issues`;
  const isAlike = (raw: RawItem): boolean =>
    !raw.pull_request && sameText(raw.title, sent.title) && sameText(raw.body, sent.body);
  const pages = scan<RawItem>(source, "issues", path, {
    query: { state: "all", since: search.since },
    shape: ["number"],
  });
  return findSent(pages, search, isAlike, creationOf);
}
