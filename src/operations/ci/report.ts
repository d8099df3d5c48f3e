import * as z from "zod";
import { invalidInput } from "../../core/errors.js";
import { defineWrite } from "../../define/define.js";
import {
  documented,
  inRepo,
  nonBlank,
  optional,
  path,
  positive,
  prose,
  sha,
  text,
} from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { toBytes } from "../common/blob.js";
import { shortSha } from "../common/format.js";
import { resolveSha } from "../common/revision.js";
import { type CheckReport, sendReport } from "./send-report.js";

/** GitHub takes no more in one request, and a second request would add them twice if its answer were lost. */
const MAX_ANNOTATIONS = 50;
const MAX_SUMMARY_BYTES = 65_535;

async function inFull(context: Context, given: string): Promise<string> {
  const sha = await resolveSha(context, given);
  // A branch can be named like the start of a commit, and GitHub then prefers the branch.
  if (sha.startsWith(given)) return sha;
  throw invalidInput("sha: is also the name of a branch or tag, so give all 40 digits");
}

export const report = defineWrite({
  description: "Post a check's result on a commit.",
  brief: "",
  details:
    "An App's token makes a check run, and completes the one that it reported as `pending`. Any other token makes a commit status, which holds 140 characters and no annotations, and counts `neutral` as `success`. It takes a commit and no branch, so that a verdict never lands on a later push.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      sha: documented(sha(), "The commit that was checked."),
      name: documented(nonBlank(text(255)), "The check's name. A later report of that name takes its place."),
      conclusion: documented(
        z.enum(["success", "failure", "neutral", "pending"]),
        "How it ended, if it has.",
      ),
      title: optional(nonBlank(text(255)), "One line, shown beside the name."),
      summary: optional(
        prose(MAX_SUMMARY_BYTES).refine(
          (value) => toBytes(value).length <= MAX_SUMMARY_BYTES,
          `is over the limit of ${MAX_SUMMARY_BYTES} bytes`,
        ),
        "The findings, in Markdown.",
      ),
      url: optional(
        text(2048).regex(/^https?:\/\/\S+$/, "must start with https:// or http://"),
        "Where the details are.",
      ),
      annotations: optional(
        z
          .array(
            z
              .strictObject({
                path: documented(path(), "The file."),
                line: documented(positive(), "Its line at that commit."),
                message: documented(nonBlank(prose(16_000)), "What is wrong there."),
                level: optional(
                  z.enum(["notice", "warning", "failure"]),
                  "Default: `failure` in a check that failed, and else `warning`.",
                ),
              })
              .meta({ title: "ReportAnnotation", description: "A remark on one line of a file." }),
          )
          .max(MAX_ANNOTATIONS),
        `Remarks on lines, up to ${MAX_ANNOTATIONS}.`,
      ),
    }),
  presets: ["review"],
  tokenScopes: "Checks: write as an App, or else Commit statuses: write; Contents: read for a short SHA",
  // GitHub ignores the case of a status's name.
  permissions: { "check.report check": ({ name }) => name.trim().toLowerCase() },

  async plan({ conclusion, title, summary, url, annotations = [], ...input }, context) {
    const sha = await inFull(context, input.sha.toLowerCase());
    const name = input.name.trim();
    const payload: CheckReport = { sha, name, conclusion, title, summary, url, annotations };
    const remarks = annotations.map(
      ({ path, line, level, message }) => `${path}:${line}: ${level ? `${level}: ` : ""}${message}`,
    );
    return {
      summary: `Report the check ${name} as ${conclusion} on ${shortSha(sha)} of ${context.repo.fullName}`,
      preview: [
        { label: "Title", value: title },
        { label: "Summary", text: summary },
        { label: "Link", value: url },
        { label: "Annotations", text: remarks.join("\n") || undefined, language: "text" },
      ],
      warnings: ["success", "neutral"].includes(conclusion)
        ? ["If a branch requires a check of this name, this counts as passing it."]
        : [],
      payload,
    };
  },

  send: sendReport,

  render: ({ kind, name, conclusion, sha, dropped, url }) => [
    line`Reported ${name} as ${conclusion} on ${shortSha(sha)} (${kind}): ${url}`,
    dropped.length > 0 &&
      notice(`This token cannot make check runs, and a status could not hold all of: ${dropped.join(", ")}.`),
  ],
});
