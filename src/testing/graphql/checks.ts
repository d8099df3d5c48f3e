import type { Json, View } from "../http/context.js";
import { requireChecks } from "../rest/checks.js";
import { appName, checkUrl, completedAt, detailsUrl, runUrl, statusAvatar, suiteId } from "../shapes/ci.js";
import { checkName, rulesOf } from "../state/branch-rules.js";
import type { Check, Run, Status } from "../state/ci.js";
import type { Repo } from "../state/repo.js";
import { combine, latestChecks, latestStatuses, type Suite, suitesOf } from "../state/rollup.js";
import { actorNode } from "./issues.js";
import { connection, type Node, nodeOrError, upper } from "./support.js";

const isRequired =
  (repo: Repo, name: string) =>
  ({ pullRequestNumber, pullRequestId }: Json) => {
    const pull = repo.pulls.find(
      ({ number, nodeId }) => number === pullRequestNumber || nodeId === pullRequestId,
    );
    return rulesOf(repo, pull?.base ?? "").some(({ requiredChecks }) =>
      requiredChecks?.map(checkName).includes(name),
    );
  };

const runNode = (view: View, run: Run): Node => ({
  id: run.nodeId,
  databaseId: run.id,
  runNumber: run.number,
  runAttempt: run.attempt,
  event: run.event,
  displayTitle: run.title,
  url: runUrl(view, run),
  createdAt: run.createdAt,
  workflow: {
    id: run.workflow.nodeId,
    databaseId: run.workflow.id,
    name: run.workflow.name,
    resourcePath: `/${run.repo.fullName}/actions/workflows/${run.workflow.file}`,
  },
});

const suiteNode = (view: View, { run, app, status, conclusion }: Suite): Node => ({
  databaseId: suiteId(view, { run, app }),
  status: upper((run ?? { status }).status),
  conclusion: upper((run ?? { conclusion }).conclusion),
  app: { slug: app, name: appName(app), databaseId: view.world.user(`${app}[bot]`).id },
  // Null for a tag, a deleted branch and a fork's branch.
  branch: () => run && view.graph.refNode(view, run.repo, `refs/heads/${run.branch}`),
  workflowRun: run && runNode(view, run),
});

/** A run's suite, as `node` finds it by REST's `check_suite_node_id`. */
export function runSuiteNode(view: View, run: Run): Node {
  requireChecks(view);
  const { repo, sha, status, conclusion } = run;
  const checkRuns = ({ filterBy }: Json) =>
    latestChecks(repo, sha).filter(
      (check) => check.run === run && (filterBy?.conclusions?.includes(upper(check.conclusion)) ?? true),
    );
  return {
    __typename: "CheckSuite",
    ...suiteNode(view, { run, app: "github-actions", status, conclusion }),
    checkRuns: connection(checkRuns, (check) => checkNode(view, repo, check)),
  };
}

export function checkNode(view: View, repo: Repo, check: Check): Node {
  requireChecks(view);
  return {
    __typename: "CheckRun",
    id: check.nodeId,
    databaseId: check.id,
    name: check.name,
    status: upper(check.status),
    conclusion: upper(check.conclusion),
    title: check.title,
    summary: check.summary,
    text: check.text,
    url: checkUrl(view, repo, check),
    permalink: checkUrl(view, repo, check),
    detailsUrl: detailsUrl(view, repo, check),
    startedAt: check.startedAt,
    completedAt: completedAt(check),
    isRequired: isRequired(repo, check.name),
    checkSuite: () => suiteNode(view, check),
    steps: connection([...check.steps.entries()], ([index, step]) => ({
      ...step,
      number: index + 1,
      status: upper(step.status),
      conclusion: upper(step.conclusion),
      completedAt: completedAt(step),
    })),
    annotations: connection(
      check.annotations ?? [],
      ({ path, line = 1, level = "failure", title, message }) => ({
        path,
        title,
        message,
        rawDetails: null,
        annotationLevel: upper(level),
        location: { start: { line, column: null }, end: { line, column: null } },
      }),
    ),
  };
}

const contextNode = (view: View, repo: Repo, status: Status): Node => ({
  __typename: "StatusContext",
  id: status.nodeId,
  context: status.context,
  state: upper(status.state),
  description: status.description,
  targetUrl: status.targetUrl,
  avatarUrl: statusAvatar(view, repo, status),
  createdAt: status.createdAt,
  updatedAt: status.createdAt,
  creator: () => actorNode(view, repo.owner),
  isRequired: isRequired(repo, status.context),
});

export function statusNode(view: View, repo: Repo, sha: string): Node | null {
  const statuses = latestStatuses(repo, sha);
  if (!statuses.length) return null;
  return { state: upper(combine(statuses)), contexts: statuses.map((each) => contextNode(view, repo, each)) };
}

export function suiteNodes(view: View, repo: Repo, sha: string) {
  return connection(suitesOf(repo, sha), (suite) => {
    requireChecks(view);
    return suiteNode(view, suite);
  });
}

function countByState(states: (string | null)[]) {
  return [...new Set(states)].map((state) => ({
    state,
    count: states.filter((each) => each === state).length,
  }));
}

/** Null when nothing reported. For a token that cannot read checks, each check run is null with an error. */
export function rollupNode(view: View, repo: Repo, sha: string): Node | null {
  const [checks, statuses] = [latestChecks(repo, sha), latestStatuses(repo, sha)];
  const items = [...checks, ...statuses];
  if (!items.length) return null;
  const toNode = (item: Check | Status) =>
    nodeOrError(() => ("state" in item ? contextNode(view, repo, item) : checkNode(view, repo, item)));
  return {
    state: upper(combine(items)),
    commit: () => view.graph.objectNode(view, repo, sha),
    contexts: connection(items, toNode, {
      checkRunCount: checks.length,
      statusContextCount: statuses.length,
      checkRunCountsByState: () =>
        countByState(checks.map((check) => upper(check.conclusion ?? check.status))),
      statusContextCountsByState: () => countByState(statuses.map(({ state }) => upper(state))),
    }),
  };
}
