import * as z from "zod";
import { workflowFile } from "../../core/names.js";
import { route } from "../../core/route.js";
import { inRepo } from "../../define/fields.js";
import { defineList, restChunks } from "../../define/list.js";
import { identifier } from "../../render/line.js";
import type { Workflow } from "./types.js";

interface RawWorkflows {
  total_count: number;
  workflows: { path: string; name: string; state: string; html_url: string }[];
}

export const listWorkflows = defineList({
  description: "List workflows.",
  brief: "",
  input: () => z.strictObject(inRepo()),
  presets: ["ci"],
  tokenScopes: "Actions: read",
  permissions: { "workflow.read path+ref": "*" },
  noun: "workflows",
  show: {
    columns: ["file", "name", "state"],
    cells: ({ file, name, state }: Workflow) => [identifier(file ?? ""), name, state],
  },
  chunks: (_, { api, repo }, paging) =>
    restChunks<RawWorkflows, Workflow>(
      api,
      route`/repos/${repo}/actions/workflows`,
      { ...paging, shape: { workflows: ["path"] } },
      ({ workflows, total_count: total }) => ({
        total,
        items: workflows.map(({ path, name, state, html_url: url }) => ({
          file: workflowFile(path) ?? null,
          name,
          state,
          url,
        })),
      }),
    ),
});
