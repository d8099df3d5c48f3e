import { createGitHub, iterate } from "hubkeep";
import { expect, it } from "vitest";
import { failure, setUp } from "../support/set-up.js";

it.each([[undefined], ["yes"], [() => true]])(
  "blames the hook, not the user, for the answer %s",
  async (answer) => {
    const { github, sandbox } = setUp({ approve: () => answer });
    const error = await failure(github.issues.create({ title: "Crash" }));
    expect(error.code).toBe("approval_rejected");
    expect(error.message).toContain("hook failed (it must return true, false or one of allowed-once");
    expect(sandbox.writes).toEqual([]);
  },
);

it("names the modes when one is given as a boolean", () => {
  expect(() => createGitHub({ policy: { writes: true as never } })).toThrow(
    "policy.writes: must be one of allow, ask, on-request, deny",
  );
});

it("says how to call iterate when it is given a result", async () => {
  const page = await setUp().github.issues.list();
  expect((await failure(iterate(page as never).next())).message).toContain("takes the method itself");
});
