import * as z from "zod";
import type { ArchivedFile } from "../../archive/zip.js";
import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { distinctBy } from "../../core/values.js";
import { firstFew } from "../../core/wording.js";
import { defineRead } from "../../define/define.js";
import { continued, inRepo, optional, text } from "../../define/fields.js";
import { itemView, type Table, table } from "../../define/list.js";
import type { ReadContext } from "../../define/operation.js";
import { identifier, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { day } from "../common/format.js";
import { readPages } from "../common/scan.js";
import { type RawArtifact, readArchivedText, readArtifactFiles } from "./artifact-files.js";
import { runId } from "./fields.js";

/** What a workflow run uploaded under one name. */
export interface Artifact {
  name: string;
  /** In bytes, as it is downloaded. */
  size: number;
  expired: boolean;
  expiresAt: string | null;
}

/** A file in an artifact. */
export interface ArtifactFile {
  path: string;
  /** In bytes, unpacked. */
  size: number;
}

/** One of `artifacts`, `files` and `file`, by how much the call named. */
export interface RunArtifacts {
  artifacts?: Artifact[];
  files?: ArtifactFile[];
  file?: ArtifactFile & {
    /** Its whole text. */
    text: string;
  };
  /** Pass this as `cursor` for the rest. */
  next?: string;
  /** Why the list is not whole. */
  incomplete?: string;
}

const MOST_NAMES_OFFERED = 10;

const ARTIFACTS: Table<Artifact> = {
  columns: ["artifact", "bytes", "expires"],
  cells: ({ name, size, expired, expiresAt }) => [
    identifier(name),
    size,
    expired ? "expired" : day(expiresAt),
  ],
};

const FILES: Table<ArtifactFile> = {
  columns: ["path", "bytes"],
  cells: ({ path, size }) => [identifier(path), size],
};

/** Each attempt of a run can upload a name again, and only the newest is kept. */
async function listArtifacts(
  context: ReadContext,
  run: number,
): Promise<{ all: RawArtifact[]; incomplete?: string }> {
  const path = route`/repos/${context.repo}/actions/runs/${run}/artifacts`;
  const { bodies, isCut } = await readPages<{ artifacts: RawArtifact[] }>(context, path, {
    shape: { artifacts: ["id"] },
  });
  const oldestFirst = bodies.flatMap(({ artifacts }) => artifacts).sort((a, b) => a.id - b.id);
  return {
    all: distinctBy(oldestFirst, (artifact) => artifact.name),
    incomplete: isCut ? "The run has more artifacts than the page limit allows." : undefined,
  };
}

function missing(lack: string, wanted: string, names: string[]): GitHubError {
  const offered = firstFew(names, MOST_NAMES_OFFERED, quoted) || "none";
  return new GitHubError("not_found", `${lack} ${quoted(wanted)}. It has ${offered}.`);
}

async function readText({ limits }: ReadContext, file: ArchivedFile): Promise<string> {
  if (file.size > limits.maxFileBytes) {
    throw new GitHubError(
      "too_large",
      `${quoted(file.path)} has ${file.size} bytes, over the limit of ${limits.maxFileBytes} (limits.maxFileBytes).`,
    );
  }
  const content = await readArchivedText(file);
  if (content === undefined)
    throw invalidInput(`path: ${quoted(file.path)} is binary, and only text can be read`);
  return content;
}

async function pageOf<Item>(
  context: ReadContext,
  layout: Table<Item>,
  items: Item[],
  version: string,
): Promise<{ items: Item[]; next?: string }> {
  return context.take({
    reserve: 100,
    view: (item) => itemView(layout, item),
    chunks: () => [{ items, version }],
  });
}

async function readInside(context: ReadContext, artifact: RawArtifact, path?: string): Promise<RunArtifacts> {
  const files = await readArtifactFiles(context, artifact);
  if (path !== undefined) {
    const paths = files.map((file) => file.path);
    const file = files[paths.indexOf(path.replace(/^\.?\//, ""))];
    if (!file) throw missing("The artifact has no file", path, paths);
    return { file: { path: file.path, size: file.size, text: await readText(context, file) } };
  }
  // Asking for the only file would cost a turn and a second download.
  const [only] = files.length === 1 ? files : [];
  const content = only && only.size <= context.limits.maxFileBytes ? await readArchivedText(only) : undefined;
  if (only && content !== undefined) return { file: { path: only.path, size: only.size, text: content } };
  const listed = files.map(({ path, size }) => ({ path, size }));
  const { items, ...page } = await pageOf(context, FILES, listed, String(artifact.id));
  return { files: items, ...page };
}

export const artifacts = defineRead({
  description: "A run's artifacts; with name, one's files; with path too, a file's text.",
  brief: "",
  details:
    "An artifact that holds one text file gives it at once. An artifact may have up to `limits.maxResponseBytes`, and the file up to `limits.maxFileBytes`. Only that file is unpacked, in memory.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      run: runId(),
      name: optional(text(1024), "An artifact of the run."),
      path: optional(text(4096), "A text file in that artifact."),
      ...continued(),
    }),
  presets: ["ci"],
  tokenScopes: "Actions: read",
  check: ({ name, path }, invalid) =>
    path !== undefined && name === undefined && !invalid.includes("name")
      ? ["name: is needed with path"]
      : [],
  permissions: { "workflow.read path+ref": "*" },

  async read({ run, name, path }, context): Promise<RunArtifacts> {
    const { all, incomplete } = await listArtifacts(context, run);
    if (name !== undefined) {
      const names = all.map((artifact) => artifact.name);
      const artifact = all[names.indexOf(name)];
      if (!artifact)
        throw missing(`${incomplete ? `${incomplete} ` : ""}Run ${run} has no artifact`, name, names);
      return readInside(context, artifact, path);
    }
    const listed = all.map(({ name, size_in_bytes: size, expired, expires_at: expiresAt }) => ({
      name,
      size,
      expired,
      expiresAt,
    }));
    const { items, ...page } = await pageOf(context, ARTIFACTS, listed, all.map(({ id }) => id).join());
    return { artifacts: items, ...page, ...(incomplete && { incomplete }) };
  },

  render: ({ artifacts, files, file, incomplete }) => [
    artifacts && (table(ARTIFACTS, artifacts) ?? line`No artifacts.`),
    files && (table(FILES, files) ?? line`No files.`),
    file && { head: line`${identifier(file.path)} (${file.size} bytes)`, body: file.text, kind: "snippet" },
    notice(incomplete),
  ],
});
