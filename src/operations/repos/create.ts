import * as z from "zod";
import { invalidInput } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { inRepo, optional, text } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import { viewerLogin } from "../../define/viewer.js";
import { identifier, line } from "../../render/line.js";
import { findRepository, nameTaken, type RawNewRepository, toNewRepository } from "./new-repository.js";
import type { NewRepository } from "./types.js";

export const create = defineWrite({
  description: "Create the repository named by repo.",
  details: "Its owner is this account or an organisation. Unlike GitHub's default, it is private.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      description: optional(text(350), "One line about it."),
      private: optional(z.boolean(), "`false` makes it public. Default `true`.", "default true"),
      readme: optional(z.boolean(), "`true` starts it with a README. By default it is empty."),
    }),
  inCore: false,
  tokenScopes: "Administration: write",
  permissions: { "repo.create": "*" },

  async plan({ description, private: isPrivate = true, readme = false }, context) {
    const { api, repo } = context;
    const [existing, viewer] = await Promise.all([findRepository(context, repo), viewerLogin(api)]);
    if (existing) throw nameTaken(repo);
    const inOrganisation = !sameName(repo.owner, viewer);
    if (inOrganisation) {
      const { type } = await api.get<{ type: string }>(route`/users/${repo.owner}`, { shape: "login" });
      if (type !== "Organization") throw invalidInput(`repo: its owner must be ${viewer} or an organisation`);
    }
    return {
      summary: `Create the ${isPrivate ? "private" : "public"} repository ${repo.fullName}`,
      preview: [
        { label: "Description", value: description },
        { note: readme ? "It starts with a README." : undefined },
      ],
      payload: {
        inOrganisation,
        settings: { name: repo.name, description, private: isPrivate, auto_init: readme },
      },
      createsPrivate: isPrivate ? repo.fullName : undefined,
    };
  },

  async send({ inOrganisation, settings }, context): Promise<NewRepository> {
    const { api, repo } = context;
    const path = inOrganisation ? route`/orgs/${repo.owner}/repos` : route`/user/repos`;
    const raw = await sendOrFind(
      context,
      () => api.write<RawNewRepository>("POST", path, settings, { shape: "full_name" }),
      async ({ since }) => {
        const found = await findRepository(context, repo);
        if (found && (found.created_at < since || found.private !== settings.private)) throw nameTaken(repo);
        return found;
      },
    );
    return toNewRepository(raw);
  },
  render: ({ fullName, visibility, url }) => [line`Created ${identifier(fullName)} (${visibility}): ${url}`],
});
