import * as z from "zod";
import { GitHubError, hasCode, invalidInput, quoted } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { defineWrite, extend } from "../../define/define.js";
import { documented, optional, text } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { Context, SendContext } from "../../define/operation.js";
import { STOP_ADVICE, spell } from "../../permissions/language.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import { advising } from "../common/advice.js";
import { facts } from "../common/format.js";
import { AUTHOR, type Connection, nodesOf, queryRepository } from "../common/graphql.js";
import {
  FIELDS,
  type FieldNode,
  type FieldUpdate,
  fieldUpdatesOf,
  holds,
  namedValues,
  valuesOf,
} from "./fields.js";
import {
  type ItemReference,
  isItem,
  parseItem,
  ROWS,
  readPlaces,
  rowIn,
  type WithRows,
} from "./placement.js";
import {
  admitProject,
  explainProjectRefusal,
  onProject,
  PROJECT_ADVICE,
  queryProject,
  toleratingRefusedNodes,
} from "./project.js";
import type { ProjectItemChange } from "./types.js";

interface ContentNode extends WithRows {
  __typename: string;
  id: string;
  /** Only if it may be shown. */
  title?: string;
}

const CONTENT = `id title url ${AUTHOR} ${ROWS}`;
const ADD = "mutation($input:AddProjectV2ItemByIdInput!){addProjectV2ItemById(input:$input){item{id}}}";
const SET =
  "mutation($input:UpdateProjectV2ItemFieldValueInput!){updateProjectV2ItemFieldValue(input:$input){projectV2Item{id}}}";
const CLEAR =
  "mutation($input:ClearProjectV2ItemFieldValueInput!){clearProjectV2ItemFieldValue(input:$input){projectV2Item{id}}}";

async function readContent(context: Context, { repo, number, host }: ItemReference): Promise<ContentNode> {
  const ownHost = new URL(context.api.host.webUrl).host;
  if (host && !sameName(host, ownHost))
    throw invalidInput(`item: it is not on ${ownHost}, the only host that can be reached`);
  const { content } = await queryRepository<{ content: ContentNode }>(
    { ...context, repo },
    {
      fields: `content:issueOrPullRequest(number:$number){__typename ...on Issue{${CONTENT}} ...on PullRequest{${CONTENT}}}`,
      variables: { number: ["Int!", number] },
      tolerate: toleratingRefusedNodes,
    },
  ).catch(advising(PROJECT_ADVICE, "forbidden"));
  // Once it is in a project, an item's title can be read there, so one that the policy hides may not be added.
  const need = needs[content.__typename === "Issue" ? "issue" : "pr"]("read", repo, number);
  if (!context.isPartlyHidden(need))
    return { ...content, title: context.admit(need) ? content.title : undefined };
  throw new GitHubError("permission_denied", `${spell(need)} is not permitted. ${STOP_ADVICE}`, {
    permissions: [spell(need)],
    grantable: false,
  });
}

async function add(context: SendContext, projectId: string, contentId: string): Promise<string> {
  const find = async (): Promise<string | undefined> =>
    rowIn(projectId, await readPlaces(context.api, contentId))?.id;
  async function send(): Promise<string> {
    try {
      const input = { projectId, contentId };
      const added = await context.api.mutate<{ addProjectV2ItemById: { item: { id: string } } }>(ADD, {
        input,
      });
      return added.addProjectV2ItemById.item.id;
    } catch (error) {
      // The project's own workflow may have added it at the same moment.
      const found =
        hasCode(error, "unprocessable") && /already exists/i.test(error.message) && (await find());
      return found || explainProjectRefusal(error);
    }
  }
  return sendOrFind(context, send, find);
}

async function set(
  context: SendContext,
  projectId: string,
  itemId: string,
  setting: FieldUpdate,
): Promise<void> {
  const { fieldId, value } = setting;
  await sendOrFind<unknown>(
    context,
    () =>
      context.api
        .mutate(value ? SET : CLEAR, { input: { projectId, itemId, fieldId, value } })
        .catch(explainProjectRefusal),
    async () => {
      const row = rowIn(projectId, await readPlaces(context.api, itemId));
      return (row && holds(valuesOf(row), setting)) || undefined;
    },
  );
}

const inProject = defineWrite({
  description: "Add an issue or pull request to a project, and set its fields there.",
  brief: "adds it if absent",
  details:
    "Fields and options go by name, in any case. Only values that differ are sent. It also needs `gh.read` on the item's repository, and is refused for an item that the policy denies reading.",
  inCore: false,
  scope: "org",
  input: () =>
    z.strictObject({
      ...onProject(),
      item: documented(
        text(500).refine(isItem, "must be owner/name#7, its address, or the id of a draft"),
        "An issue or pull request, as `owner/name#7` or its address, or a draft's id from `projects.items`.",
        "owner/name#7 or draft id",
      ),
      values: optional(
        namedValues(),
        'New values, such as `{ Status: "Done", Estimate: 3 }`. `""` clears a field.',
        'field name to value; "" clears',
      ),
    }),
  tokenScopes: "The organisation's Projects: write",
  permissions: {
    "project.read project": ({ project }) => project,
    "project.update project": ({ project }) => project,
  },
  idempotent: true,
  destructive: true,

  async plan(input, context) {
    const reference = parseItem(input.item);
    const item = reference ? `${reference.repo.fullName}#${reference.number}` : input.item;
    const [project, content, draft] = await Promise.all([
      queryProject<{ fields: Connection<FieldNode> }>(context.api, input, { fields: FIELDS }),
      reference && readContent(context, reference),
      reference ? null : readPlaces(context.api, item),
    ]);
    admitProject(context, input.org, project);
    const row = rowIn(project.id, content ?? draft);
    // A row's id does not tell its repository, so only a draft, which has none, is taken by it.
    if (!content && row?.type !== "DRAFT_ISSUE") {
      throw new GitHubError(
        "not_found",
        `Project ${project.number} has no draft ${quoted(item)}. Name an issue or pull request as owner/name#7.`,
      );
    }
    const settings = fieldUpdatesOf(nodesOf(project.fields), "values", input.values);
    const current = row ? valuesOf(row) : new Map<string, string | number>();
    return {
      summary: `Set ${item} in project ${project.number} of ${input.org}`,
      preview: [
        { label: "Project", value: project.name },
        { label: "Title", value: content?.title },
        { note: row ? undefined : "It is added to the project." },
        ...settings.map(({ name, shown }) => ({
          label: name,
          value: `${current.get(name) ?? "(empty)"} → ${shown ?? "(empty)"}`,
        })),
      ],
      payload: {
        item,
        url: project.url,
        projectId: project.id,
        contentId: content?.id ?? "",
        settings,
        rowId: row?.id,
        // A workflow can give a new row values, so every one is sent for it.
        unchanged: settings.filter((setting) => row && holds(current, setting)).map(({ fieldId }) => fieldId),
      },
      // What counts is the state that it ends in.
      floating: ["rowId", "unchanged"],
      isPrivate: !project.public,
    };
  },

  async send(payload, context): Promise<ProjectItemChange> {
    const { item, url, projectId, contentId, settings, rowId, unchanged } = payload;
    const itemId = rowId ?? (await add(context, projectId, contentId));
    if (!rowId) context.landed("added it to the project");
    for (const setting of settings.filter(({ fieldId }) => !unchanged.includes(fieldId))) {
      await set(context, projectId, itemId, setting);
      context.landed(`set ${quoted(setting.name)}`);
    }
    const values = Object.fromEntries(settings.map(({ name, shown }) => [name, shown]));
    return { item, added: !rowId, values, url };
  },
  render: ({ item, added, values, url }) => [
    facts(
      line`${identifier(item)} ${added ? "was added to" : "is in"} ${url}`,
      ...Object.entries(values).map(([name, value]) => line`${name}: ${value ?? "cleared"}`),
    ),
  ],
});

/** The item's repository is a second place, beside the project's owner, so the policy is asked about it too. */
export const setItem: typeof inProject = extend(inProject, {
  permissions: (...[input, target]: Parameters<typeof inProject.permissions>) => {
    const repo = parseItem(input.item)?.repo;
    return [...inProject.permissions(input, target), ...(repo ? [needs.metadata(repo)] : [])];
  },
});
