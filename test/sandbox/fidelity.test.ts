import { describe, expect, it } from "vitest";
import { failure, setUp } from "../support/set-up.js";

function world() {
  const { sandbox, repo, connect } = setUp();
  const send = (line, body, options) =>
    sandbox.request(line.replace("~", `/repos/${repo.fullName}`), body, options);
  return { sandbox, repo, send, github: connect({ policy: { writes: "allow" } }) };
}

function chain(repo, length, link) {
  const issues = [repo.addIssue()];
  while (issues.length < length) issues.push(repo.addIssue(link(issues.at(-1))));
  return issues;
}

describe("links between issues", () => {
  it.each([2, 3])("form no circle of %i parents", async (length) => {
    const { repo, github } = world();
    const issues = chain(repo, length, (parent) => ({ parent }));
    const error = await failure(github.issues.update({ number: 1, parent: length }));
    expect(error.message).toContain("ancestor");
    expect(issues[0].parent).toBeUndefined();
  });

  it.each([2, 3])("form no circle of %i blockers", async (length) => {
    const { repo, github } = world();
    const issues = chain(repo, length, (blocker) => ({ blockedBy: [blocker] }));
    const error = await failure(github.issues.update({ number: 1, blockedBy: [length] }));
    expect(error.message).toContain("circle");
    expect(issues[0].blockedBy).toEqual([]);
  });

  it("nest eight levels deep, with those that the sub-issue brings", async () => {
    const { repo, send } = world();
    const upper = chain(repo, 7, (parent) => ({ parent }));
    const [lower] = chain(repo, 2, (parent) => ({ parent }));
    const under = async ({ number }) =>
      (await send(`POST ~/issues/${number}/sub_issues`, { sub_issue_id: lower.id })).status;
    expect([await under(upper[6]), await under(upper[5])]).toEqual([422, 201]);
  });
});

describe("an account without push access", () => {
  it("cannot edit someone else's comment through GraphQL, or dismiss a review", async () => {
    const { sandbox, repo, send } = world();
    const token = sandbox.addToken({ user: "outsider", push: false });
    const comment = repo.addIssue().addComment("Mine.");
    const { errors } = await sandbox.graphql(
      `mutation($id:ID!){updateIssueComment(input:{id:$id,body:"Theirs."}){clientMutationId}}`,
      { id: comment.nodeId },
      { token },
    );
    expect([errors[0].type, comment.body]).toEqual(["FORBIDDEN", "Mine."]);

    const review = repo.addPull().addReview({ author: "reviewer", state: "APPROVED" });
    await send(`PUT ~/pulls/2/reviews/${review.id}/dismissals`, { message: "No." }, { token });
    expect(review.state).toBe("APPROVED");
  });
});

describe("what was stored shows in the answers", () => {
  it("who edited a review comment", async () => {
    const { sandbox, repo, github } = world();
    const pull = repo.addPull({
      changes: { "a.txt": "a\n" },
      threads: [{ path: "a.txt", line: 1, body: "Why?" }],
    });
    const [comment] = pull.threads[0].comments;
    await github.comments.edit({ number: pull.number, comment: comment.id, body: "How?" });
    expect(comment.editor).toBe(sandbox.login);
  });

  it("reactions, which a search can sort by", async () => {
    const { repo, github, send } = world();
    chain(repo, 3, () => ({}));
    await github.comments.react({ number: 2, reaction: "eyes" });
    expect((await send("GET ~/issues/2")).body.reactions).toMatchObject({
      total_count: 1,
      eyes: 1,
      heart: 0,
    });
    expect((await github.search.issues({ query: "Issue", sort: "reactions" })).items[0].number).toBe(2);
  });

  it("the closing of a pull request, on its timeline", async () => {
    const { repo, send } = world();
    repo.addPull();
    await send("PATCH ~/pulls/1", { state: "closed" });
    expect((await send("GET ~/issues/1/timeline")).body.at(-1).event).toBe("closed");
  });

  it("a check run's conclusion, after a change of its output", async () => {
    const { sandbox, repo, send } = world();
    const token = sandbox.addToken({ kind: "installation" });
    const { id } = repo.addCheck({ name: "lint", app: "sandbox-app", conclusion: "failure" });
    const { body } = await send(
      `PATCH ~/check-runs/${id}`,
      { output: { title: "2 problems", summary: "" } },
      { token },
    );
    expect(body).toMatchObject({ status: "completed", conclusion: "failure" });
  });

  it("a ruleset, in the list of protected branches", async () => {
    const { repo, send } = world();
    repo.addBranch("topic");
    repo.addRuleset({ requiredReviews: 1 });
    expect((await send("GET ~/branches?protected=true")).body.map(({ name }) => name)).toEqual(["main"]);
  });

  it("a repository's owner, its discussions and the root of its network", async () => {
    const { sandbox, repo, send } = world();
    const { fullName } = repo.fork("someone").fork(sandbox.login);
    const { body: own } = await send("GET /user/repos?affiliation=owner");
    expect(own.map((each) => each.full_name)).toEqual([fullName]);
    expect((await send(`GET /repos/${fullName}`)).body).toMatchObject({
      has_discussions: true,
      parent: { full_name: "someone/app" },
      source: { full_name: repo.fullName },
    });
  });
});
