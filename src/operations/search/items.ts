import { route } from "../../core/route.js";
import { needs } from "../../permissions/needs.js";
import { identifier, joined, line, writtenBy } from "../../render/line.js";
import { authorOf } from "../common/authors.js";
import { authorshipOf, loginsOf } from "../common/users.js";
import { type Kind, kindOf, namesOf, type RawItem, stateOfItem } from "../items/item.js";
import { stateCell } from "../items/linked.js";
import { ISSUE_COLUMNS, issueShow, PULL_COLUMNS, pullShow } from "../items/row-columns.js";
import { detailRows } from "../items/row-details.js";
import type { SearchDeclaration } from "./define-search.js";
import { type Sorts, timeOf } from "./sort.js";
import type { ItemHit } from "./types.js";

interface RawHit extends RawItem {
  draft?: boolean;
  reactions?: Record<string, number>;
  repository_url: string;
  repository?: { private?: boolean };
}

const SORTS: Sorts<RawHit> = {
  created: (raw) => timeOf(raw.created_at),
  updated: (raw) => timeOf(raw.updated_at),
  comments: (raw) => raw.comments ?? 0,
  interactions: (raw) => (raw.comments ?? 0) + (raw.reactions?.total_count ?? 0),
  reactions: (raw) => raw.reactions?.total_count ?? 0,
  // The search's name for each reaction, and the answer's.
  ...Object.fromEntries(
    Object.entries({
      "+1": "+1",
      "-1": "-1",
      smile: "laugh",
      thinking_face: "confused",
      heart: "heart",
      tada: "hooray",
    }).map(([name, key]) => [`reactions-${name}`, (raw: RawHit) => raw.reactions?.[key] ?? 0]),
  ),
};

function repoOf(raw: RawHit): string {
  return raw.repository_url.split("/").slice(-2).join("/");
}

const MORE = {
  issue: { field: issueShow, columns: ISSUE_COLUMNS },
  pr: { field: pullShow, columns: PULL_COLUMNS },
};

/** What the searches of issues and of pull requests have in common. */
export function itemSearch(
  ...kinds: Kind[]
): Omit<SearchDeclaration<RawHit, ItemHit>, "description" | "noun" | "tokenScopes"> {
  const [kind = "issue"] = kinds;
  return {
    ...(kinds.length === 1 && {
      sortHint: "created updated comments",
      more: { ...MORE[kind], detail: (context, hits, show) => detailRows(context, kind, hits, show) },
    }),
    path: route`/search/issues`,
    hitKey: "number",
    finds: kinds,
    sorts: SORTS,
    origin: (raw) => ({
      fullName: repoOf(raw),
      isPrivate: raw.repository?.private,
      need: (scope) => needs[kindOf(raw)]("read", scope, raw.number),
    }),
    toHit: (raw) => ({
      repo: repoOf(raw),
      number: raw.number,
      kind: kindOf(raw),
      title: raw.title,
      state: stateOfItem(raw),
      draft: raw.draft ?? false,
      labels: namesOf(raw.labels),
      assignees: loginsOf(raw.assignees),
      ...authorshipOf(raw.user, raw.author_association),
      commentCount: raw.comments ?? 0,
      createdAt: raw.created_at,
      updatedAt: raw.updated_at,
      url: raw.html_url,
    }),
    show: (namesRepo) => ({
      columns: ["#", "title", "state", "labels"],
      cells: (hit) => [
        line`${namesRepo ? identifier(hit.repo) : ""}#${hit.number}`,
        writtenBy(authorOf(hit), hit.title),
        `${stateCell(hit)}${kinds.length > 1 && hit.kind === "pr" ? " PR" : ""}`,
        joined(hit.labels, ", "),
      ],
    }),
  };
}
