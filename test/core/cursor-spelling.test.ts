import { expect, it } from "vitest";
import { createSandbox } from "../../src/testing/index.js";

function threeIssues() {
  const sandbox = createSandbox();
  const repo = sandbox.addRepo("acme/app");
  for (const title of ["A", "B", "C"]) repo.addIssue({ title });
  return sandbox.client({ defaultRepo: "acme/app" });
}

it("gives a cursor that reads as neither an ellipsis nor a number", async () => {
  const { issues } = threeIssues();
  const { next } = await issues.list({ limit: 1 });
  expect(next).not.toMatch(/\.$/);
  expect(Number(next)).toBeNaN();
  expect((await issues.list({ limit: 1, cursor: next })).items).toMatchObject([{ title: "B" }]);
});

it("takes a cursor as 0.1.0 spelled it, with its empty fields", async () => {
  const { issues } = threeIssues();
  const { next } = await issues.list({ limit: 1 });
  expect((await issues.list({ limit: 1, cursor: `${next}.....` })).items).toMatchObject([{ title: "B" }]);
});
