import type { Issue } from "../state/issue.js";
import { allItems } from "../state/links.js";
import type { Repo } from "../state/repo.js";
import { VIEWER } from "../state/world.js";
import {
  aList,
  commentOn,
  ISSUE_COLUMNS,
  onItem,
  overAPage,
  overAPageOfComments,
  someColumns,
  someComment,
  someEdit,
} from "./shared.js";
import type { Arrival, Need, Scenario, Some } from "./types.js";

const labelled = (repo: Repo): Issue =>
  repo.addIssue({ labels: ["bug", "area-1"], assignees: ["maintainer"] });

/** Ties the first issue to that of the repository before, so that the policy has something to keep back. */
export function seed(repo: Repo): void {
  const { repos } = repo.world;
  const [issue] = repo.issues;
  const other = repos.slice(0, repos.indexOf(repo)).findLast(({ issues }) => issues.length > 0)?.issues[0];
  if (!issue || !other) return;
  issue.blockedBy = [other];
  if (other.repo.owner === repo.owner) issue.parent = other;
  issue.addComment(`See ${other.repo.fullName}#${other.number}.`);
}

/** Nothing on a real host, where the one issue at hand cannot be linked to itself. */
function someLinks(some: Some, ...more: object[]): object {
  const other = () => some.pick<number | string>(some.issue(), `${some.owner()}/app#1`, "other/lib#2");
  return some.pick<object>({}, {}, { type: "Bug" }, { parent: other() }, { blockedBy: [other()] }, ...more);
}

/** A link changes both issues. One that has just been opened is covered by the permission to open it. */
function toLink({ request, world, item }: Arrival): Need[] {
  const id = request.body?.sub_issue_id ?? request.body?.issue_id ?? request.match?.params.issue_id;
  const other = allItems(world).filter((one) => one.id === Number(id));
  const isNew = ({ createdAt }: Issue) => world.now() - Date.parse(createdAt) < 60_000;
  return [item, ...other].filter((one) => !isNew(one)).map((one) => onItem("gh.update", one, "edit"));
}

/** For a mutation that may have several fields, each with its input in a variable of its own. */
const toChange =
  (kind: string) =>
  ({ request, world }: Arrival): Need[] =>
    Object.values(request.body?.variables ?? {}).flatMap((input) => {
      const id = input.labelableId ?? input.assignableId ?? input.issueId ?? input.pullRequestId ?? input.id;
      return allItems(world)
        .filter(({ nodeId }) => nodeId === id)
        .map((item) => onItem("gh.update", item, kind));
    });

export const scenarios: Record<string, Scenario> = {
  comment: {
    sample: (some) => ({ number: some.issue(), ...someComment(some) }),
    usual: (usual) => commentOn(usual.repo.addIssue(), usual),
    variants: { "replacing by key": (usual) => commentOn(usual.repo.addIssue(), usual, "status") },
    alone: {
      "with its key on the second page"(repo) {
        const issue = repo.addIssue({ comments: overAPageOfComments() });
        issue.addComment({ author: VIEWER, body: "<!-- hubkeep-key:status -->\nEarlier." });
        const mine = () => issue.comments.filter(({ author }) => author === VIEWER);
        return {
          input: { number: issue.number, body: "Later.", key: "status" },
          effects: () => ({ comment: mine().at(-1)?.body.endsWith("Later.") ? mine() : [] }),
        };
      },
    },
  },
  create: {
    sample: (some) => ({
      title: "widget",
      body: some.text(),
      milestone: some.rarely(undefined, "widget"),
      ...some.pick(
        () => ({}),
        () => someLinks(some),
      )(),
    }),
    usual: ({ repo, text }) => ({
      input: {
        title: "A new fault",
        body: text("a reply"),
        labels: ["bug"],
        assignees: ["reviewer"],
        milestone: "Next",
      },
      effects: () => ({ issue: repo.issues.filter(({ title }) => title === "A new fault") }),
    }),
    variants: {
      "with a type and a parent"({ repo }) {
        const parent = repo.addIssue();
        const opened = () => repo.issues.filter(({ title, type }) => title === "A part" && type === "Task");
        return {
          input: { title: "A part", type: "task", parent: parent.number },
          effects: () => ({ issue: opened(), linked: opened()[0]?.parent === parent }),
        };
      },
    },
    alone: {
      "with nothing to read first": (repo) => ({
        input: { title: "Plain" },
        effects: () => ({ issue: repo.issues }),
      }),
    },
  },
  get: {
    sample: (some) => ({ number: some.issue() }),
    alone: {
      "two pages": (repo) => ({
        input: { number: repo.addIssue({ comments: overAPageOfComments() }).number },
      }),
    },
  },
  list: {
    sample: (some) => ({ ...aList.sample(some), ...someColumns(some, ISSUE_COLUMNS) }),
    variants: { "with columns": () => ({ input: { show: ISSUE_COLUMNS } }) },
  },
  listLabels: {
    ...aList,
    alone: {
      "two pages"(repo) {
        overAPage((n) => repo.addLabel(`label-${n}`));
        return { input: { limit: 200 } };
      },
    },
  },
  lock: {
    sample: (some) => ({
      number: some.issue(),
      ...some.pick<object>({ reason: "spam" }, {}, { unlock: true }),
    }),
    usual({ repo }) {
      const issue = repo.addIssue();
      return {
        input: { number: issue.number, reason: "too heated" },
        effects: () => ({ locked: issue.locked }),
      };
    },
    variants: {
      "unlocking a pull request"({ repo }) {
        const pull = repo.addPull({ locked: true });
        return { input: { number: pull.number, unlock: true }, effects: () => ({ unlocked: !pull.locked }) };
      },
    },
    needs: {
      "PUT ~/issues/{issue_number}/lock": ({ item }) => [onItem("gh.moderate", item)],
      "DELETE ~/issues/{issue_number}/lock": ({ item }) => [onItem("gh.moderate", item)],
    },
  },
  timeline: {
    sample: (some) => ({ number: some.issue(), limit: some.limit() }),
    usual({ repo, pull }) {
      repo.addIssue({ title: "Caused by a change", body: `Since #${pull.number}.` });
      return { input: { number: pull.number } };
    },
  },
  update: {
    sample: (some) => ({
      number: some.issue(),
      ...someEdit(some),
      ...someLinks(
        some,
        { parent: "none" },
        { duplicateOf: some.issue() },
        { removeBlockedBy: [some.issue()] },
      ),
    }),
    usual({ repo }) {
      const issue = labelled(repo);
      return {
        input: {
          number: issue.number,
          title: "Retitled",
          state: "closed",
          addLabels: ["area-2"],
          removeLabels: ["bug"],
          addAssignees: ["reviewer"],
          removeAssignees: ["maintainer"],
        },
        effects: () => ({
          fields: issue.title === "Retitled" && issue.state === "closed",
          labelled: issue.hasLabel("area-2"),
          unlabelled: !issue.hasLabel("bug"),
          assigned: issue.assignees.includes("reviewer"),
          unassigned: !issue.assignees.includes("maintainer"),
        }),
      };
    },
    variants: {
      "removing several labels"({ repo }) {
        const issue = labelled(repo);
        return {
          input: { number: issue.number, removeLabels: ["bug", "area-1"] },
          effects: () => ({ unlabelled: issue.labels.length === 0 }),
        };
      },
      "as a duplicate"({ repo }) {
        const [original, issue] = [repo.addIssue(), repo.addIssue()];
        return {
          input: { number: issue.number, duplicateOf: original.number },
          effects: () => ({ marked: issue.duplicateOf === original }),
        };
      },
      linking({ repo }) {
        const [other, issue] = [repo.addIssue(), repo.addIssue({ parent: repo.addIssue() })];
        return {
          input: { number: issue.number, parent: other.number, blockedBy: [`#${other.number}`] },
          effects: () => ({ parent: issue.parent === other, blockers: issue.blockedBy.length }),
        };
      },
      unlinking({ repo }) {
        const other = repo.addIssue();
        const issue = repo.addIssue({ parent: other, blockedBy: [other] });
        return {
          input: { number: issue.number, parent: "none", removeBlockedBy: [other.number] },
          effects: () => ({ orphaned: !issue.parent, unblocked: issue.blockedBy.length === 0 }),
        };
      },
    },
    needs: {
      "POST ~/issues/{issue_number}/sub_issues": toLink,
      "DELETE ~/issues/{issue_number}/sub_issue": toLink,
      "POST ~/issues/{issue_number}/dependencies/blocked_by": toLink,
      "DELETE ~/issues/{issue_number}/dependencies/blocked_by/{issue_id}": toLink,
      addLabelsToLabelable: toChange("label"),
      removeLabelsFromLabelable: toChange("label"),
      addAssigneesToAssignable: toChange("assign"),
      removeAssigneesFromAssignable: toChange("assign"),
      // These are sent for several items at once.
      closeIssue: toChange("close"),
      reopenIssue: toChange("close"),
      closePullRequest: toChange("close"),
      reopenPullRequest: toChange("close"),
      updateIssue: toChange("edit"),
      updatePullRequest: toChange("edit"),
    },
  },
};
