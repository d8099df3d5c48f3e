import { sameName } from "../../core/names.js";
import type { Source } from "../../define/operation.js";
import type { Update } from "./update.js";

/** Each gives undefined if GitHub knows of no such thing. */
export interface NodeIds {
  label(name: string): string | undefined;
  user(login: string): string | undefined;
  milestone(number: number): string | undefined;
}

type Nodes = Record<string, { id: string } | null>;

/** The part of an update that names labels, people and a milestone. */
export type UpdateNames = Pick<
  Update,
  "nodes" | "milestone" | "addLabels" | "removeLabels" | "addAssignees" | "removeAssignees"
>;

/** The ids of all that these updates name. Those that their plans did not find take one request. */
export async function readNodeIds({ api, repo }: Source, updates: readonly UpdateNames[]): Promise<NodeIds> {
  const distinct = <Value>(of: (update: UpdateNames) => Value[]): Value[] => [
    ...new Set(updates.flatMap(of)),
  ];
  const plannedLabels = updates.flatMap(({ nodes }) => nodes.labels);
  const plannedLabel = (name: string): string | undefined =>
    plannedLabels.find((label) => sameName(label.name, name))?.id;
  const labels = distinct((one) => [...one.addLabels, ...one.removeLabels]).filter(
    (name) => !plannedLabel(name),
  );
  const logins = distinct((one) => [...one.addAssignees, ...one.removeAssignees]);
  const milestones = distinct(({ milestone }) => (milestone ? [milestone] : []));

  const inRepository = [
    ...labels.map((_, index) => `l${index}:label(name:$l${index}){id}`),
    ...milestones.map((number) => `m${number}:milestone(number:${number}){id}`),
  ];
  const users = logins.map((_, index) => `u${index}:user(login:$u${index}){id}`);
  const strings = {
    owner: repo.owner,
    name: repo.name,
    ...Object.fromEntries(labels.map((label, index) => [`l${index}`, label])),
    ...Object.fromEntries(logins.map((login, index) => [`u${index}`, login])),
  };
  const found =
    inRepository.length + users.length === 0
      ? undefined
      : await api.query<Nodes & { repository: Nodes }>(
          `query(${Object.keys(strings).map((key) => `$${key}:String!`)}){
repository(owner:$owner,name:$name){id ${inRepository.join(" ")}} ${users.join(" ")}}`,
          strings,
          // A bot is no `user`, and is assigned through REST.
          { tolerate: ({ type, path }) => type === "NOT_FOUND" && path?.[0] !== "repository" },
        );
  return {
    label: (name) => plannedLabel(name) ?? found?.repository[`l${labels.indexOf(name)}`]?.id,
    user: (login) => found?.[`u${logins.indexOf(login)}`]?.id,
    milestone: (number) => found?.repository[`m${number}`]?.id,
  };
}
