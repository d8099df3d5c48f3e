import * as z from "zod";
import { GitHubError, hasCode, quoted } from "../../core/errors.js";
import { WORKFLOWS_FOLDER, workflowFile } from "../../core/names.js";
import { route, segments } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { documented, inRepo, isPlainRefName, optional } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { type Search, sendOrFind } from "../../define/lost-answer.js";
import type { Source } from "../../define/operation.js";
import { identifier, line } from "../../render/line.js";
import { readDefaultBranch } from "../common/repository.js";
import { workflow } from "./fields.js";
import { readNewestRuns } from "./runs.js";
import type { DispatchedRun } from "./types.js";

const MAX_INPUTS = 25;
const MAX_INPUT_CHARS = 65_535;

interface Payload {
  file: string;
  /** In full, since a short name can also be read as another ref. */
  ref: string;
  /** The workflow file's blob, so that an approval lapses when the workflow is edited. */
  blob: string | null;
  inputs?: Record<string, string>;
}

interface RawDispatch {
  workflow_run_id: number;
  html_url: string;
}

function shortRef(ref: string): string {
  return ref.replace(/^refs\/(?:heads|tags)\//, "");
}

/** Finds the branch, or else the tag, that holds the file. Nothing of the file is shown to anyone. */
async function locate(
  { api, repo }: Source,
  file: string,
  given: string,
): Promise<Pick<Payload, "ref" | "blob">> {
  const path = route`/repos/${repo}/contents/${segments(WORKFLOWS_FOLDER + file)}`;
  for (const ref of given === shortRef(given) ? [`refs/heads/${given}`, `refs/tags/${given}`] : [given]) {
    try {
      const { sha } = await api.get<{ sha?: string }>(path, { query: { ref }, shape: "type" });
      if (sha) return { ref, blob: sha };
    } catch (error) {
      // A token may start workflows without reading contents. GitHub then makes this check itself.
      if (hasCode(error, "forbidden")) return { ref, blob: null };
      if (!hasCode(error, "not_found")) throw error;
    }
  }
  throw new GitHubError(
    "not_found",
    `No branch or tag ${quoted(shortRef(given))} of ${repo.fullName} has the workflow file ${quoted(file)}. Check both names.`,
  );
}

export async function requireOnDefaultBranch(context: Source, file: string, branch: string): Promise<void> {
  await locate(context, file, `refs/heads/${branch}`).catch((error: unknown) => {
    if (!hasCode(error, "not_found")) throw error;
    throw new GitHubError(
      "not_found",
      `GitHub starts a workflow only if its file is also on the default branch, and ${quoted(branch)} has no ${quoted(file)}. Merge it there first.`,
    );
  });
}

async function findRun(
  source: Source,
  { file, ref }: Payload,
  search: Search,
): Promise<RawDispatch | undefined> {
  const runs = await readNewestRuns(source, { event: "workflow_dispatch", branch: shortRef(ref) }, file);
  const run = await search.pick(runs, (raw) => ({
    url: raw.html_url,
    author: raw.actor?.login,
    createdAt: raw.created_at,
  }));
  return run && { workflow_run_id: run.id, html_url: run.html_url };
}

export const dispatch = defineWrite({
  description: "Start a workflow on a branch or tag.",
  brief: "",
  details:
    "The file must exist at `ref` and on the default branch. A name that is both a branch and a tag means the branch; `refs/tags/…` means the tag.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      workflow: documented(workflow(), "The workflow's file, such as `ci.yml`.", "file name"),
      ref: documented(
        ofKind("ref", z.string()).refine(
          (name) => isPlainRefName(shortRef(name)),
          "must be a branch or a tag",
        ),
        "The branch or tag to run on.",
      ),
      inputs: optional(
        z
          .record(z.string().min(1).max(256), ofKind("exact", z.union([z.string(), z.number(), z.boolean()])))
          .refine(
            (inputs) => Object.keys(inputs).length <= MAX_INPUTS,
            `can have at most ${MAX_INPUTS} entries`,
          )
          .refine(
            (inputs) => JSON.stringify(inputs).length <= MAX_INPUT_CHARS,
            `is over ${MAX_INPUT_CHARS} characters`,
          ),
        `The workflow's inputs: up to ${MAX_INPUTS} (10 on older Enterprise Servers), and 65,535 characters in all.`,
      ),
    }),
  presets: ["ci"],
  tokenScopes: "Actions: write, Contents: read",
  permissions: {
    "workflow.dispatch path+ref": ({ workflow, ref }) => [workflowFile(workflow) ?? workflow, shortRef(ref)],
  },

  async plan(input, context) {
    const { repo } = context;
    const file = workflowFile(input.workflow) ?? input.workflow;
    const [{ ref, blob }, defaultBranch] = await Promise.all([
      locate(context, file, input.ref),
      readDefaultBranch(context),
    ]);
    if (blob && ref !== `refs/heads/${defaultBranch}`)
      await requireOnDefaultBranch(context, file, defaultBranch);
    const entries = Object.entries(input.inputs ?? {}).map(([name, value]) => [name, String(value)]);
    const inputs = entries.length > 0 ? Object.fromEntries(entries) : undefined;
    const payload: Payload = { file, ref, blob, inputs };
    return {
      summary: `Run ${file} on ${ref.startsWith("refs/tags/") ? "tag" : "branch"} ${shortRef(ref)} of ${repo.fullName}`,
      preview: [
        { label: "Inputs", text: inputs && JSON.stringify(inputs, undefined, 2), language: "json" },
        {
          note: blob
            ? undefined
            : "The token cannot read files, so only GitHub can tell whether the workflow exists.",
        },
      ],
      warnings: ref === `refs/heads/${defaultBranch}` ? ["This runs a workflow on the default branch."] : [],
      newText: entries.flat() as string[],
      payload,
    };
  },

  async send(payload, context): Promise<DispatchedRun> {
    const { api, repo } = context;
    const { file, ref, inputs } = payload;
    // Enterprise Server up to 3.20 refuses the whole request over this field.
    const details = api.host.kind !== "enterprise-server" && { return_run_details: true };
    let looks = 0;
    const raw = await sendOrFind(
      context,
      () =>
        api.write<RawDispatch | undefined>(
          "POST",
          route`/repos/${repo}/actions/workflows/${file}/dispatches`,
          {
            ref,
            inputs,
            ...details,
          },
          { shape: "workflow_run_id" },
        ),
      async (search) => {
        const found = await findRun(context, payload, search);
        // A run can take many seconds to be listed, so its absence never makes a second dispatch safe.
        if (!found && ++looks > 1) throw new GitHubError("outcome_unknown", "The run is not listed yet.");
        return found;
      },
    );
    const url = raw?.html_url ?? api.host.webUrl + route`/${repo}/actions/workflows/${file}`;
    return { workflow: file, ref: shortRef(ref), run: raw?.workflow_run_id ?? null, url };
  },

  render: ({ workflow, ref, run, url }) => [
    line`Started ${identifier(workflow)} on ${identifier(ref)}${run ? ` as run ${run}` : "; list its runs for the id"}: ${url}`,
  ],
});
