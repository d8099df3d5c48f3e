import {
  type Context,
  created,
  invalid,
  notFound,
  Reply,
  type Routes,
  requireFields,
  requireOneOf,
} from "../http/context.js";
import { paged, sortBy } from "../http/paging.js";
import { milestoneShape } from "../shapes/issues.js";
import type { Milestone } from "../state/issue.js";
import { iso } from "../state/world.js";
import { requirePush } from "./access.js";

const PACIFIC_OFFSET_MS = 8 * 3_600_000;

const milestoneOf = ({ repo, param }: Context) =>
  repo.milestones.find(({ number }) => number === Number(param("milestone_number"))) ?? notFound();

/** GitHub keeps only the day, as it is in US Pacific time. */
const dueDay = (time: string) => `${iso(Date.parse(time) - PACIFIC_OFFSET_MS).slice(0, 10)}T08:00:00Z`;

/** The fields that a request gives, once it has passed every check. */
function fieldsFor(context: Context, existing?: Milestone): Partial<Milestone> {
  const { body, repo } = context;
  const { title, description, state, due_on: due } = body;
  requirePush(context);
  requireOneOf("state", state, ["open", "closed"]);
  if (repo.milestones.some((other) => other.title === title && other !== existing))
    invalid("Milestone", "title", "already_exists");
  const fields = { title, description, state, dueOn: due && dueDay(due) };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export const milestoneRoutes: Routes = {
  "GET ~/milestones": (context) => {
    const { state = "open" } = context.query;
    const listed = context.repo.milestones.filter((each) => state === "all" || each.state === state);
    const sorted = sortBy(listed, ({ dueOn }) => dueOn ?? "", "asc");
    return paged(context, sorted, (milestone) => milestoneShape(context, context.repo, milestone));
  },

  "POST ~/milestones": (context) => {
    const { repo, body } = context;
    requireFields(body, "title");
    return created(milestoneShape(context, repo, repo.addMilestone(body.title, fieldsFor(context))));
  },

  "GET ~/milestones/{milestone_number}": (context) =>
    milestoneShape(context, context.repo, milestoneOf(context)),

  "PATCH ~/milestones/{milestone_number}": (context) => {
    const milestone = milestoneOf(context);
    return milestoneShape(context, context.repo, Object.assign(milestone, fieldsFor(context, milestone)));
  },

  "DELETE ~/milestones/{milestone_number}": (context) => {
    const { repo } = context;
    requirePush(context);
    const milestone = milestoneOf(context);
    repo.milestones.splice(repo.milestones.indexOf(milestone), 1);
    for (const item of repo.items.values()) if (item.milestone === milestone) item.milestone = null;
    return new Reply(204);
  },
};
