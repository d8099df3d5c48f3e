import * as z from "zod";
import { quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { documented, exact, nonBlank, optional, text } from "../../define/fields.js";
import { type Search, sendOrFind } from "../../define/lost-answer.js";
import type { Source } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { toBytes } from "../common/blob.js";
import { plural } from "../common/format.js";
import { findSent, scan } from "../common/scan.js";
import { explainRefusedWrite, type RawGist } from "./gist.js";
import type { NewGist } from "./types.js";

interface Payload {
  description?: string;
  public: boolean;
  files: Record<string, { content: string }>;
}

const fileName = (): z.ZodString =>
  nonBlank(text(255))
    .regex(/^[^/]*$/, "must not hold a slash, since a gist has no folders")
    .refine(
      (name) => !/^gistfile\d/.test(name),
      "must not start with gistfile and a digit, which GitHub reserves",
    );

/** GitHub's list of gists leaves out the contents, so the files are compared by name and size. */
function findGist(source: Source, sent: Payload, search: Search): Promise<RawGist | undefined> {
  const sizes = Object.entries(sent.files).map(
    ([name, { content }]) => [name, toBytes(content).length] as const,
  );
  const isAlike = (raw: RawGist): boolean =>
    raw.public === sent.public &&
    (raw.description ?? "") === (sent.description ?? "") &&
    Object.keys(raw.files).length === sizes.length &&
    sizes.every(([name, size]) => raw.files[name]?.size === size);
  const pages = scan<RawGist>(source, "gists", route`/gists`, {
    query: { since: search.since },
    shape: ["id"],
  });
  return findSent(pages, search, isAlike, (raw) => ({
    url: raw.html_url,
    author: raw.owner?.login,
    createdAt: raw.created_at,
  }));
}

export const create = defineWrite({
  description: "Create a gist. Even a secret one is open to anyone with its URL.",
  brief: "never private",
  details: "The private-to-public guard counts every gist as public.",
  inCore: false,
  scope: "account",
  input: () =>
    z.strictObject({
      files: documented(
        z
          .array(
            z
              .strictObject({
                name: documented(fileName(), "The file's name."),
                content: documented(nonBlank(exact(1_000_000)), "Its text. GitHub takes no blank file."),
              })
              .meta({ title: "NewGistFile", description: "One file of a new gist." }),
          )
          .min(1)
          .max(100),
        "Up to 100 files.",
      ),
      description: optional(text(256), "One line about it."),
      public: optional(
        z.boolean(),
        "`true` lists it on your profile and in searches. By default it is secret.",
      ),
    }),
  check({ files = [] }) {
    const repeated = files.find(({ name }, index) => files.findIndex((other) => other.name === name) < index);
    return repeated ? [`files: ${quoted(repeated.name)} is given twice`] : [];
  },
  tokenScopes: "Gists: write",
  permissions: { "gist.create gist": "*" },

  plan({ files, description, public: isPublic = false }) {
    const payload: Payload = {
      description,
      public: isPublic,
      files: Object.fromEntries(files.map(({ name, content }) => [name, { content }])),
    };
    return {
      summary: `Create a ${isPublic ? "public" : "secret"} gist of ${plural(files.length, "file")}`,
      preview: [
        {
          note: isPublic
            ? undefined
            : "A secret gist is not private: anyone who has its address can read it.",
        },
        { label: "Description", value: description },
        ...files.map(({ name, content }) => ({ label: name, text: content, language: "text" as const })),
      ],
      payload,
      cannotGoStale: true,
    };
  },

  async send(payload, context): Promise<NewGist> {
    const raw = await sendOrFind(
      context,
      () => context.api.write<RawGist>("POST", route`/gists`, payload, { shape: "files" }),
      (search) => findGist(context, payload, search),
    ).catch(explainRefusedWrite);
    return { id: raw.id, public: raw.public, url: raw.html_url };
  },
  render: (gist) => [
    line`Created a ${gist.public ? "public gist" : "secret gist, which anyone with its URL can read"}: ${gist.url}`,
  ],
});
