import * as z from "zod";
import { parseRepo, type Repo } from "../../core/names.js";
import { defineRead } from "../../define/define.js";
import { optional, paged } from "../../define/fields.js";
import { DEFAULT_LIMIT, itemView, type Table, table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { identifier, joined, type Line, line, writtenBy } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { LIMITED_BY_POLICY } from "../common/across-repos.js";
import { authorOf, mention } from "../common/authors.js";
import { facts } from "../common/format.js";
import { AUTHOR, type AuthoredNode, type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import { authorshipOf, loginsOf, type RawUser } from "../common/users.js";
import {
  FIELDS,
  type FieldNode,
  fieldUpdatesOf,
  holds,
  namedValues,
  toProjectFields,
  VALUES,
  valuesOf,
  type WithValues,
} from "./fields.js";
import {
  admitProject,
  onProject,
  queryProject,
  toleratingRefusedNodes,
  toProjectSummary,
} from "./project.js";
import type { ProjectField, ProjectItem, ProjectItems } from "./types.js";

interface DraftNode {
  __typename: "DraftIssue";
  name: string;
  assignees: Connection<RawUser>;
}

interface ContentNode extends AuthoredNode {
  __typename: "Issue" | "PullRequest";
  number: number;
  title: string;
  url: string;
  closed: boolean;
  merged?: boolean;
  repository: { nameWithOwner: string; isPrivate: boolean };
  assignees: Connection<RawUser>;
}

interface ItemNode extends WithValues {
  id: string;
  content: DraftNode | ContentNode | null;
}

const ASSIGNEES = "assignees(first:10){nodes{login}}";
const CONTENT = `number title url closed ${AUTHOR} repository{nameWithOwner isPrivate} ${ASSIGNEES}`;
const ITEMS = `${FIELDS} items(first:$first,after:$after){${PAGE_INFO} nodes{id ${VALUES}
content{__typename ...on DraftIssue{name:title ${ASSIGNEES}} ...on Issue{${CONTENT}} ...on PullRequest{${CONTENT} merged}}}}`;

const UNSEEN = "Some items are in repositories that the token cannot read, and are left out.";

/** Undefined if the policy hides it. */
function toItem(context: Context, node: ItemNode, content: DraftNode | ContentNode): ProjectItem | undefined {
  const shared = { assignees: loginsOf(content.assignees.nodes), values: Object.fromEntries(valuesOf(node)) };
  if (content.__typename === "DraftIssue") {
    const draft = { item: node.id, kind: "draft", title: content.name, state: null, url: null } as const;
    return { ...draft, ...authorshipOf(null), ...shared };
  }
  const { number, title, url, repository } = content;
  const kind = content.__typename === "Issue" ? "issue" : "pr";
  const repo = parseRepo(repository.nameWithOwner) as Repo;
  if (!context.admit(needs[kind]("read", repo, number), repository.isPrivate)) return undefined;
  return {
    item: `${repo.fullName}#${number}`,
    kind,
    title,
    state: content.merged ? "merged" : content.closed ? "closed" : "open",
    url,
    ...authorshipOf(content.author, content.authorAssociation),
    ...shared,
  };
}

const ROWS: Table<ProjectItem> = {
  columns: ["item", "title", "state", "fields"],
  cells: ({ url, ...item }) => [
    identifier(item.item),
    // Only those who may write to the project can make a draft.
    url ? writtenBy(authorOf({ ...item, url }), item.title) : item.title,
    `${item.state ?? "draft"}${item.kind === "pr" ? " PR" : ""}`,
    facts(
      ...Object.entries(item.values).map(([name, value]) => line`${name}: ${value}`),
      item.assignees.map(mention).join(" "),
    ),
  ],
};

function showFields(fields: readonly ProjectField[]): Line {
  const each = fields.map(
    ({ name, type, options }) => line`${name} (${options ? joined(options, ", ") : type})`,
  );
  return line`Fields: ${joined(each, "; ")}`;
}

export const items = defineRead({
  description: "List a project's items with their field values.",
  brief: "",
  details: "An issue or pull request is shown only if the policy allows reading it.",
  inCore: false,
  scope: "org",
  input: () =>
    z.strictObject({
      ...onProject(),
      where: optional(
        namedValues(),
        'Only items with these values, such as `{ Status: "Todo" }`. `""` finds those that have none.',
        "field name to value",
      ),
      ...paged(),
    }),
  tokenScopes: "The organisation's Projects: read",
  permissions: { "project.read project": ({ project }) => project },

  async read(input, context): Promise<ProjectItems> {
    const limit = input.limit ?? DEFAULT_LIMIT;
    let heading!: Omit<ProjectItems, "items">;
    let isLimited = false as boolean;
    const page = await context.take<ProjectItem>({
      limit,
      pageSize: input.where ? 100 : Math.min(100, Math.max(DEFAULT_LIMIT, limit)),
      reserve: 1000,
      view: (item) => itemView(ROWS, item),
      async *chunks(from, size) {
        let after = from;
        do {
          const project = await queryProject<{ fields: Connection<FieldNode>; items: Connection<ItemNode> }>(
            context.api,
            input,
            {
              fields: ITEMS,
              variables: { first: ["Int!", size], after: ["String", after] },
              tolerate: toleratingRefusedNodes,
            },
          );
          admitProject(context, input.org, project);
          heading = { ...toProjectSummary(project), fields: toProjectFields(nodesOf(project.fields)) };
          const wanted = fieldUpdatesOf(nodesOf(project.fields), "where", input.where);
          const shown = nodesOf(project.items)
            .filter((node) => wanted.every((setting) => holds(valuesOf(node), setting)))
            .flatMap((node) => (node.content ? [toItem(context, node, node.content)] : []));
          isLimited ||= shown.includes(undefined);
          after = nextOf(project.items);
          yield {
            items: shown.filter((item) => item !== undefined),
            incomplete: project.items.nodes?.some((node) => !node?.content) ? UNSEEN : undefined,
            next: after,
          };
        } while (after);
      },
    });
    return { ...heading, ...page, ...(isLimited && { limitedByPolicy: true as const }) };
  },
  render: (project, _input, { continued }) => [
    !continued && line`Project ${project.number}: ${project.title}\n${showFields(project.fields)}`,
    table(ROWS, project.items) ?? line`No items${project.next && " on this page"}.`,
    notice(project.limitedByPolicy && LIMITED_BY_POLICY),
    notice(project.incomplete),
  ],
});
