import { iterate } from "hubkeep";
import { expect, test } from "vitest";
import { failure } from "../support/set-up.js";
import { startEmulator } from "./emulator.js";

test("an issue is read as it was created", async () => {
  const { github, send } = await startEmulator();
  await send("POST", "/milestones", { title: "Next" });
  const fields = { title: "Grüße 🙂", body: "One\r\nTwo", labels: ["bug", "c++"], milestone: "Next" };
  const { number, dropped } = await github.issues.create({ ...fields, assignees: ["@me"] });
  expect(dropped).toEqual([]);
  expect(await github.issues.get({ number })).toMatchObject({
    ...fields,
    assignees: ["agent"],
    state: "open",
  });
  expect((await github.issues.listLabels({})).items.map(({ name }) => name)).toEqual(["bug", "c++"]);
  expect((await failure(github.issues.get({ number: 9 }))).code).toBe("not_found");
});

// Several labels are removed in one GraphQL mutation, which the emulator lacks.
test("an update changes what it names, and nothing else", async () => {
  const { connect, send } = await startEmulator();
  await send("POST", "/milestones", { title: "Next" });
  await send("PUT", "/collaborators/colleague", {});
  const seed = { title: "Old", body: "Kept", labels: ["bug", "c++"], assignees: ["agent"], milestone: 1 };
  const { number } = await send("POST", "/issues", seed);
  const labels = { addLabels: ["area/ui"], removeLabels: ["c++"] };
  const people = { addAssignees: ["colleague"], removeAssignees: ["@me"] };
  const closing = { state: "closed", reason: "not_planned" } as const;
  await connect().issues.update({
    number,
    title: "New",
    clearMilestone: true,
    ...labels,
    ...people,
    ...closing,
  });
  const github = connect();
  expect(await github.issues.get({ number })).toMatchObject({
    ...closing,
    title: "New",
    body: "Kept",
    labels: ["bug", "area/ui"],
    assignees: ["colleague"],
    milestone: null,
  });
  await github.issues.update({ number, state: "open", removeLabels: ["area/ui"] });
  expect(await github.issues.update({ number, removeLabels: ["absent"] })).toMatchObject({
    state: "open",
    labels: ["bug"],
    dropped: [],
  });
});

test("a keyed comment replaces its forerunner", async () => {
  const { github, send } = await startEmulator();
  const { number } = await send("POST", "/issues", { title: "Status" });
  await github.issues.comment({ number, body: "Plain" });
  const { id } = await github.issues.comment({ number, body: "Running", key: "status" });
  expect(await github.issues.comment({ number, body: "Done", key: "status" })).toMatchObject({
    id,
    updated: true,
  });
  const { comments } = await github.issues.get({ number });
  expect(comments.map(({ body }) => body.split("\n").at(-1))).toEqual(["Plain", "Done"]);
});

test("an issue and a comment whose answers are lost are found, not sent again", async () => {
  const { connect } = await startEmulator();
  const github = connect({
    async fetch(url, init) {
      // The emulator compares `since` as text with times that, unlike GitHub's, have milliseconds.
      const response = await fetch(url.replace(/(since=[^&]+)Z/, "$1.000Z"), init);
      return init.method === "POST" ? new Response(null, { status: 502 }) : response;
    },
  });
  const { number } = await github.issues.create({ title: "Once" });
  await github.issues.comment({ number, body: "Once" });
  expect((await github.issues.list({})).items).toMatchObject([{ number, title: "Once", commentCount: 1 }]);
});

test("lists filter, and their cursors give every issue once", async () => {
  const { github, send } = await startEmulator();
  for (let count = 0; count < 70; count++) await send("POST", "/issues", { title: "Plain" });
  await send("POST", "/issues", { title: "Marked", labels: ["c++"], assignees: ["agent"] });
  await send("PATCH", "/issues/1", { state: "closed" });
  const numbers = async (input: object) => {
    const found: number[] = [];
    for await (const { number } of iterate(github.issues.list, input)) found.push(number);
    return found.sort((left, right) => left - right);
  };
  expect(await numbers({ limit: 25 })).toEqual(Array.from({ length: 70 }, (_, index) => index + 2));
  expect(await numbers({ labels: ["c++"] })).toEqual([71]);
  expect(await numbers({ assignee: "@me" })).toEqual([71]);
  expect(await numbers({ state: "closed" })).toEqual([1]);
  expect(await numbers({ author: "colleague" })).toEqual([]);
});
