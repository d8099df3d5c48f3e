import * as z from "zod";
import { route } from "../../core/route.js";
import { inRepo, paged } from "../../define/fields.js";
import { defineList, restChunks } from "../../define/list.js";
import { countOf } from "../common/count.js";
import type { RawLabel } from "../items/item.js";
import type { Label } from "./types.js";

export const listLabels = defineList({
  description: "List a repository's labels.",
  brief: "",
  input: () => z.strictObject({ ...inRepo(), ...paged() }),
  presets: ["triage"],
  tokenScopes: "Issues: read, or Pull requests: read",
  permissions: { "gh.read": "*" },
  noun: "labels",
  // Labels are small, and later pages then come from a free 304.
  pageSize: () => 100,
  chunks: (_input, { api, repo }, paging) =>
    restChunks(api, route`/repos/${repo}/labels`, { ...paging, shape: ["name"] }, (page: RawLabel[]) =>
      page.map(({ name, description }): Label => ({ name, description: description || null })),
    ),
  count: (_input, context) => countOf(context, "labels"),
  isRarelyLong: true,
  show: {
    columns: ["label", "description"],
    cells: ({ name, description }: Label) => [name, description ?? ""],
  },
});
