import * as z from "zod";
import { GitHubError } from "../../core/errors.js";
import { firstFew } from "../../core/wording.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, fileOrFolder, inRepo } from "../../define/fields.js";
import type { ReadContext } from "../../define/operation.js";
import { identifier, joined, line } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import { readRepository } from "../common/repository.js";
import { atRef, pinRevision } from "../common/revision.js";
import { readContent } from "../files/contents.js";
import type { FileContent } from "../files/types.js";
import { parseCodeowners } from "./codeowners.js";
import type { CodeOwners } from "./types.js";

/** GitHub uses the first that exists. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const MOST_BYTES = 3 * 1024 * 1024;
const MOST_LINES_NAMED = 10;

async function findFile(context: ReadContext, ref: string | undefined): Promise<FileContent | undefined> {
  const source = { ...context, limits: { ...context.limits, maxFileBytes: MOST_BYTES } };
  const { pinned } = await pinRevision(context, { ref });
  const found = await Promise.all(PLACES.map((place) => readContent(source, place, pinned)));
  const file = found.find(({ type }) => type !== "missing" && type !== "directory");
  // A repository that is not there would pass for one without the file.
  if (!file) await readRepository(context);
  return file;
}

/** Paths with the same rule share a line. */
function showOwners({ file, paths, skippedLines }: CodeOwners): View {
  if (file === null) return [line`There is no CODEOWNERS file.`];
  const byRule = new Map<number | undefined, CodeOwners["paths"]>();
  for (const one of paths) {
    const group = byRule.get(one.rule?.line) ?? [];
    group.push(one);
    byRule.set(one.rule?.line, group);
  }
  return [
    line`By ${file}:`,
    ...[...byRule].map(([at, group]) => {
      const names = joined(
        group.map((one) => identifier(one.path)),
        ", ",
      );
      return line`${group[0]?.owners.join(" ") || "nobody"}${at !== undefined && ` (line ${at})`}: ${names}`;
    }),
    skippedLines.length > 0 &&
      notice(`GitHub skips these invalid lines: ${firstFew(skippedLines, MOST_LINES_NAMED, String)}.`),
  ];
}

export const owners = defineRead({
  description: "Who owns paths, by CODEOWNERS.",
  brief: "",
  details:
    "The last rule that matches decides. For a pull request, GitHub reads the file on its base branch, and asks no review of an owner who lacks write access.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      paths: documented(z.array(fileOrFolder()).min(1).max(1000), "Files or folders, which need not exist."),
      ...atRef(),
      ...continued(),
    }),
  tokenScopes: "Contents: read",
  permissions: { "git.read contents": "*" },

  async read({ paths, ref }, context): Promise<CodeOwners> {
    const file = await findFile(context, ref);
    if (file?.type === "too-large")
      throw new GitHubError(
        "too_large",
        `${file.path} is over 3 MB, so GitHub ignores it and nothing has an owner.`,
      );
    const { rules, skippedLines } = parseCodeowners(file?.text ?? "");
    return {
      file: file?.path ?? null,
      paths: paths.map((path) => {
        const rule = rules.findLast(({ fits }) => fits(path));
        return {
          path,
          owners: rule?.owners ?? [],
          rule: rule ? { line: rule.line, pattern: rule.pattern } : null,
        };
      }),
      skippedLines,
    };
  },
  render: showOwners,
});
