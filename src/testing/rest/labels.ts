import {
  type Context,
  created,
  invalid,
  limitLength,
  notFound,
  Reply,
  type Routes,
  requireFields,
} from "../http/context.js";
import { paged, sortBy } from "../http/paging.js";
import { labelShape } from "../shapes/issues.js";
import type { Label } from "../state/issue.js";
import { requirePush } from "./access.js";
import { checkLabels } from "./items.js";

const labelOf = ({ repo, param }: Context) => repo.labels.get(param("name").toLowerCase()) ?? notFound();

/** The color and description that a request gives, once it has passed every check. */
function fieldsFor(context: Context, name: string, existing?: Label): Partial<Label> {
  const { color, description } = context.body;
  requirePush(context);
  checkLabels([name]);
  const namesake = context.repo.labels.get(name.toLowerCase());
  if (namesake && namesake !== existing) invalid("Label", "name", "already_exists");
  if (color !== undefined && !/^[0-9a-f]{6}$/i.test(color)) invalid("Label", "color", "invalid");
  limitLength("Label", "description", description, 100);
  return { ...(color && { color }), ...(description !== undefined && { description }) };
}

/** Takes a label out of the repository, and puts these names in its place on every item. */
function displace({ repo }: Context, { name }: Label, ...successors: string[]): void {
  repo.labels.delete(name.toLowerCase());
  for (const item of repo.items.values())
    item.labels = item.labels.flatMap((label) => (label === name ? successors : label));
}

export const labelRoutes: Routes = {
  "GET ~/labels": (context) => {
    const labels = sortBy(context.repo.labels.values(), ({ name }) => name.toLowerCase(), "asc");
    return paged(context, labels, (label) => labelShape(context, context.repo, label));
  },

  "POST ~/labels": (context) => {
    const { repo, body } = context;
    requireFields(body, "name");
    return created(labelShape(context, repo, repo.addLabel(body.name, fieldsFor(context, body.name))));
  },

  "GET ~/labels/{name}": (context) => labelShape(context, context.repo, labelOf(context)),

  "PATCH ~/labels/{name}": (context) => {
    const label = labelOf(context);
    const name = context.body.new_name ?? label.name;
    const fields = fieldsFor(context, name, label);
    displace(context, label, name);
    context.repo.labels.set(name.toLowerCase(), Object.assign(label, fields, { name }));
    return labelShape(context, context.repo, label);
  },

  "DELETE ~/labels/{name}": (context) => {
    requirePush(context);
    displace(context, labelOf(context));
    return new Reply(204);
  },
};
