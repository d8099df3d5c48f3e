import * as z from "zod";
import type { Host } from "../../core/api.js";
import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, nonBlank, optional, text } from "../../define/fields.js";
import { needFor } from "../../permissions/needs.js";
import { type Author, line, namedBy, writtenBy } from "../../render/line.js";
import { notice, type Section } from "../../render/sections.js";
import { authorOf, byline } from "../common/authors.js";
import { day, facts } from "../common/format.js";
import { authorshipOf } from "../common/users.js";
import { explainRefusedRead, type RawGist } from "./gist.js";
import type { Gist, GistFile } from "./types.js";

/** An id, alone or at the end of a gist's address. Enterprise Server has those under `/gist` or on a subdomain. */
const REFERENCE =
  /^(?:(?:https?:\/\/)?(?:gist\.([\w.:-]+)|([\w.:-]+)\/gist)\/(?:[\w-]+\/)?)?([0-9a-f]{1,64})(?:\.git|\/)?(?:[?#].*)?$/i;

function idIn(reference: string): string {
  return REFERENCE.exec(reference)?.[3]?.toLowerCase() ?? "";
}

function checkHost(reference: string, { webUrl }: Host): void {
  const [, below, beside = below] = REFERENCE.exec(reference) ?? [];
  const { host } = new URL(webUrl);
  if (beside && beside.toLowerCase() !== host)
    throw invalidInput(`id: ${quoted(reference)} is not on ${host}, the only host that can be reached`);
}

/** A gist is in no repository, so nobody counts as having write access to it. */
function ownerOf({ author, isBot }: Pick<Gist, "author" | "isBot">): Author {
  return authorOf({ author, isBot });
}

function showFile(author: Author, { name, content, truncated }: GistFile): Section {
  const head = line`${namedBy(author, name)}${truncated && " (cut short by GitHub)"}`;
  return { head, body: content, kind: "snippet", author };
}

export const get = defineRead({
  description: "Read a gist.",
  brief: "",
  inCore: false,
  scope: "account",
  input: () =>
    z.strictObject({
      id: documented(
        text(500).regex(REFERENCE, "must be a gist's id or address"),
        "The gist's id, or its address.",
        "or URL",
      ),
      file: optional(nonBlank(text(255)), "Only the file of this name."),
      ...continued(),
    }),
  tokenScopes: "none",
  permissions: { "gist.read gist": ({ id }) => idIn(id) },

  async read({ id: reference, file }, context): Promise<Gist> {
    const { api } = context;
    checkHost(reference, api.host);
    const id = idIn(reference);
    const raw = await api.get<RawGist>(route`/gists/${id}`, { shape: "files" }).catch(explainRefusedRead);
    context.admit(needFor("gist.read gist", { owner: "*", name: "*" }, [id]), !raw.public);
    const authorship = authorshipOf(raw.owner);
    const all = Object.entries(raw.files).flatMap(([name, each]) =>
      each ? { name, size: each.size, content: each.content ?? "", truncated: each.truncated ?? false } : [],
    );
    const files = all.filter(({ name }) => name === (file ?? name));
    if (file && files.length === 0) {
      const message = `The gist has no file ${quoted(file)}. Read it without file to see their names.`;
      throw new GitHubError("not_found", message);
    }
    const isCut = (raw.truncated && !file) || files.some(({ truncated }) => truncated);
    const { items, next } = await context.take<GistFile>({
      reserve: 300 + (raw.description?.length ?? 0),
      view: (piece) => [showFile(ownerOf(authorship), piece)],
      chunks: () => [{ items: files, version: raw.updated_at }],
    });
    return {
      id,
      public: raw.public,
      ...authorship,
      description: raw.description ?? "",
      updatedAt: raw.updated_at,
      url: raw.html_url,
      files: items,
      ...(next && { next }),
      ...(isCut && {
        incomplete: "GitHub gives at most 300 files, and a megabyte of each. A clone has it all.",
      }),
    };
  },
  render: (gist, _input, { continued }) => [
    !continued &&
      facts(
        line`${gist.public ? "Public" : "Secret"} gist by ${byline(gist)} ${day(gist.updatedAt)}`,
        gist.description && writtenBy(ownerOf(gist), gist.description),
      ),
    ...gist.files.map((file) => showFile(ownerOf(gist), file)),
    notice(gist.incomplete),
  ],
});
