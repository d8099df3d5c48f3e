import * as z from "zod";
import { GitHubError, quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { documented, inRepo, optional, text } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import { line } from "../../render/line.js";
import { facts } from "../common/format.js";
import { holdsFields } from "../common/holds-fields.js";
import { findLabel, labelName, labelPath, type RawWholeLabel } from "../items/label.js";
import type { SavedLabel } from "./types.js";

export const save = defineWrite({
  description: "Create, change or rename a repository's label.",
  details: "What is left out stays as it is.",
  brief: "create or change",
  inCore: false,
  input: () =>
    z.strictObject({
      ...inRepo(),
      name: documented(labelName(), "The label, in any case. It is created if the repository lacks it."),
      newName: optional(labelName(), "Renames it, on every issue and pull request that has it."),
      color: optional(
        text(7).regex(/^#?[0-9a-f]{6}$/i, "must be six hex digits, such as d73a4a"),
        "Six hex digits, with or without `#`.",
        "hex",
      ),
      description: optional(text(100), "Up to 100 characters."),
    }),
  tokenScopes: "Issues: write, or Pull requests: write",
  permissions: { "gh.read": "*", "label.save": "*" },
  destructive: true,

  async plan({ name, newName, description, ...input }, context) {
    const { fullName } = context.repo;
    const [current, namesake] = await Promise.all([
      findLabel(context, name),
      newName === undefined ? undefined : findLabel(context, newName),
    ]);
    if (newName && !current)
      throw new GitHubError("not_found", `${fullName} has no label ${quoted(name)} to rename.`);
    if (namesake && namesake.name !== current?.name)
      throw new GitHubError("conflict", `${fullName} has a label ${quoted(namesake.name)} already.`);
    const color = input.color?.replace("#", "").toLowerCase();
    return {
      summary: `${current ? "Change" : "Create"} the label ${quoted(current?.name ?? name)} in ${fullName}`,
      preview: [
        { label: "New name", value: newName },
        { label: "Color", value: color },
        {
          label: "Description now",
          value: description === undefined ? undefined : current?.description || undefined,
        },
        { label: "Description", value: description === "" ? "(none)" : description },
      ],
      payload: { name: current?.name ?? name, newName, color, description, created: !current },
      changesNames: !current || newName !== undefined,
    };
  },

  async send({ name, newName, created, ...fields }, context): Promise<SavedLabel> {
    const { api, repo } = context;
    const options = { shape: "color" };
    const raw = await sendOrFind<RawWholeLabel>(
      context,
      () =>
        created
          ? api.write("POST", route`/repos/${repo}/labels`, { name, ...fields }, options)
          : api.write("PATCH", labelPath(context, name), { new_name: newName, ...fields }, options),
      async () => {
        const now = await findLabel(context, newName ?? name);
        return now && holdsFields(now, { name: newName, ...fields }) ? now : undefined;
      },
    );
    return { name: raw.name, color: raw.color, description: raw.description || null, created };
  },
  render: ({ name, color, description, created }) => [
    line`${created ? "Created" : "Saved"} the label ${name} (${facts(color, description)})`,
  ],
});
