import { afterEach, describe, expect, it, vi } from "vitest";
import { failure, setUp } from "../support/set-up.js";

async function afterReading(policy = {}) {
  const world = setUp({ policy: { writes: "allow", ...policy } });
  world.repo.addLabel("bug");
  const issue = world.repo.addIssue({ title: "Crash" });
  await world.github.issues.get({ number: 1 });
  const before = world.sandbox.requests.length;
  const label = (name = "bug") => world.github.issues.update({ number: 1, addLabels: [name] });
  return {
    ...world,
    issue,
    label,
    sent: () => world.sandbox.requests.slice(before).map(({ method }) => method),
  };
}

afterEach(() => vi.restoreAllMocks());

describe("an unasked write to an issue that was just read", () => {
  it("takes one request", async () => {
    const { github, issue, label, sent } = await afterReading();
    expect(await label("Bug")).toMatchObject({ labels: ["bug"], dropped: [] });
    await github.issues.comment({ number: 1, body: "Thanks" });
    expect([sent(), issue.comments.length]).toEqual([["POST", "POST"], 1]);
  });

  it("reads again after a minute", async () => {
    const { label, sent } = await afterReading();
    vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    await label();
    expect(sent()).toEqual(["GET", "GET", "POST"]);
  });

  it("still tells of a label that it creates, also one that this client has deleted", async () => {
    const { github, label } = await afterReading();
    expect((await label("bugs")).newLabels).toEqual([{ name: "bugs", near: "bug" }]);
    await github.labels.delete({ name: "bug" });
    expect((await label()).newLabels).toMatchObject([{ name: "bug" }]);
  });

  it("reads again if the policy would not allow the same on a pull request", async () => {
    const { label, sent } = await afterReading({
      deny: [{ action: "gh.update", org: "acme", repo: "app", pr: "*" }],
    });
    await label();
    expect(sent()).toEqual(["GET", "GET", "POST"]);
  });

  it("shows the present title if a person is asked after all", async () => {
    const { issue, label, asked } = await afterReading({ rule: () => "ask" });
    issue.title = "Retitled";
    await label();
    expect(asked[0].preview).toContain("Retitled");
  });

  it("does not follow an issue that was transferred since", async () => {
    const { sandbox, issue, label } = await afterReading();
    const other = sandbox.addRepo("acme/other");
    issue.transfer(other);
    expect([(await failure(label())).code, other.issues[0].labels]).toEqual(["moved", []]);
  });
});
