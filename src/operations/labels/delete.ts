import * as z from "zod";
import { GitHubError, quoted } from "../../core/errors.js";
import { defineWrite } from "../../define/define.js";
import { documented, inRepo } from "../../define/fields.js";
import { line } from "../../render/line.js";
import { deleteAt } from "../common/delete.js";
import { findLabel, labelName, labelPath } from "../items/label.js";
import type { DeletedLabel } from "./types.js";

export const deleteLabel = defineWrite({
  description: "Delete a label from the repository, and so from every issue and pull request.",
  brief: "",
  inCore: false,
  input: () => z.strictObject({ ...inRepo(), name: documented(labelName(), "The label, in any case.") }),
  tokenScopes: "Issues: write, or Pull requests: write",
  permissions: { "gh.read": "*", "label.delete": "*" },
  destructive: true,

  async plan({ name }, context) {
    const { fullName } = context.repo;
    const label = await findLabel(context, name);
    if (!label) throw new GitHubError("not_found", `${fullName} has no label ${quoted(name)}.`);
    return {
      summary: `Delete the label ${quoted(label.name)} from ${fullName}`,
      preview: [{ label: "Description", value: label.description || undefined }],
      warnings: ["Every issue and pull request loses it, and creating it again does not put it back."],
      // With the id, an approval does not pass to another label that takes this name.
      payload: { name: label.name, id: label.node_id },
      changesNames: true,
    };
  },

  async send({ name }, context): Promise<DeletedLabel> {
    await deleteAt(context, labelPath(context, name));
    return { name };
  },
  render: ({ name }) => [line`Deleted the label ${name}.`],
});
