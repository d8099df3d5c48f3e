import { route } from "../../core/route.js";
import { identifier, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { contentSearch, type RawInRepository } from "./contents.js";
import { defineSearch, type SearchDeclaration } from "./define-search.js";
import type { CodeHit } from "./types.js";

interface RawCode extends RawInRepository {
  path: string;
  text_matches?: { property?: string; fragment?: string }[];
}

export const codeSearch: SearchDeclaration<RawCode, CodeHit> = {
  ...contentSearch,
  description: "Search default branches by whole words.",
  brief: "whole words",
  details:
    "It takes no regex. GitHub ignores punctuation, and does not index most forks or files over 384 KB.",
  presets: ["review", "author"],
  path: route`/search/code`,
  hitKey: "path",
  accept: "application/vnd.github.text-match+json",
  noun: "files",
  sorts: { indexed: undefined },
  toHit: (raw) => ({
    repo: raw.repository.full_name,
    path: raw.path,
    fragments: (raw.text_matches ?? []).flatMap(({ property, fragment }) =>
      property !== "path" && fragment ? [fragment] : [],
    ),
    url: raw.html_url,
  }),
  show: (namesRepo) => (hit) => [
    {
      head: line`## ${namesRepo ? line`${identifier(hit.repo)} ` : ""}${identifier(hit.path)}`,
      body: hit.fragments.map((fragment) => fragment.trimEnd()).join("\n…\n"),
      kind: "snippet",
    },
  ],
  note: notice("Fragments are samples, and GitHub's index has gaps: absence proves nothing."),
};

export const code = defineSearch(codeSearch);
