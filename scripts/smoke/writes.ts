import type { GitHub } from "hubkeep";
import type { Found } from "./reads.js";
import type { Report } from "./report.js";

const TEXT = "A dry run by hubkeep's smoke test";
const NEW_NAME = "hubkeep-smoke-test";

/** Plans every write. A plan that the repository's state rightly refuses is reported as skipped. */
export async function planWrites(plan: GitHub["plan"], report: Report, found: Found): Promise<void> {
  const { issue, pullRequest, openPullRequest, reviewThread, release, workflow } = found;
  const { branch, otherBranch, branchWithoutPullRequest } = found;
  const { issues, pulls, reviews, commits, branches, releases, ci } = plan;
  const [title, body] = [TEXT, TEXT];

  await report.check("issues.create", {}, () => issues.create({ title, body }));
  await report.check("issues.update", { issue }, ({ issue }) => issues.update({ number: issue, title }));
  await report.check("issues.comment", { issue }, ({ issue }) => issues.comment({ number: issue, body }));

  await report.check(
    "pulls.create",
    { branchWithoutPullRequest },
    ({ branchWithoutPullRequest: head }) => pulls.create({ title, head }),
    ["conflict", "unprocessable"],
  );
  await report.check("pulls.update", { pullRequest }, ({ pullRequest: number }) =>
    pulls.update({ number, title }),
  );
  await report.check("pulls.comment", { pullRequest }, ({ pullRequest: number }) =>
    pulls.comment({ number, body }),
  );
  for (const method of ["merge", "updateBranch"] as const) {
    await report.check(
      `pulls.${method}`,
      { openPullRequest },
      ({ openPullRequest: number }) => pulls[method]({ number }),
      ["conflict", "unsupported"],
    );
  }

  await report.check("reviews.submit", { openPullRequest }, ({ openPullRequest: number }) =>
    reviews.submit({ number, event: "COMMENT", body }),
  );
  await report.check("reviews.reply", { reviewThread }, ({ reviewThread }) =>
    reviews.reply({ ...reviewThread, body }),
  );
  await report.check("reviews.resolve", { reviewThread }, ({ reviewThread }) =>
    reviews.resolve(reviewThread),
  );

  const changes = [{ path: `${NEW_NAME}.txt`, content: `${TEXT}\n` }];
  await report.check("commits.create", { branch }, ({ branch: from }) =>
    commits.create({ branch: NEW_NAME, from, message: TEXT, changes }),
  );
  await report.check("branches.create", { branch }, () => branches.create({ branch: NEW_NAME }));
  await report.check("branches.delete", { otherBranch }, ({ otherBranch }) =>
    branches.delete({ branch: otherBranch }),
  );

  await report.check("releases.create", { branch }, () => releases.create({ tag: NEW_NAME, body }));
  await report.check("releases.update", { release }, ({ release: tag }) => releases.update({ tag, title }));
  await report.check("ci.dispatch", { workflow, branch }, ({ workflow, branch: ref }) =>
    ci.dispatch({ workflow, ref }),
  );
}
