import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../support/clock.js";
import { setUp } from "../support/set-up.js";
import { json, latch, scripted } from "./support.js";

const TITLE = 'query($number:Int!){repository(owner:"acme",name:"app"){issue(number:$number){title}}}';
const SMALL = { isSmall: true };
const titled = (title) => ({ repository: { issue: { title } } });

function withIssues(options = {}) {
  const { sandbox, repo } = setUp();
  for (const title of ["One", "Two"]) repo.addIssue({ title });
  const { connection } = scripted(() => json({}), {
    token: sandbox.addToken(),
    fetch: sandbox.fetch,
    ...options,
  });
  const ask = (number, session = {}, query = SMALL) =>
    connection.open(session).query(TITLE, { number }, query);
  return { sandbox, connection, ask };
}

describe("small queries that are asked together", () => {
  it("take one request, which is reported once", async () => {
    const { sandbox, ask } = withIssues();
    const events = [];
    const session = { onRequest: (event) => events.push(event) };
    expect(await Promise.all([ask(1, session), ask(2, session)])).toEqual([titled("One"), titled("Two")]);
    expect([sandbox.requests.length, events.length]).toEqual([1, 1]);
  });

  it("each get their own errors, at the path that they would have alone", async () => {
    const { sandbox, ask } = withIssues();
    const tolerate = ({ path }) => path.join() === "repository,issue";
    const answers = await Promise.allSettled([ask(1), ask(8), ask(9, {}, { ...SMALL, tolerate })]);
    expect(answers).toMatchObject([
      { value: titled("One") },
      { reason: { code: "not_found", message: expect.not.stringContaining("9") } },
      { value: { repository: { issue: null } } },
    ]);
    expect(sandbox.requests).toHaveLength(1);
  });

  it("are not failed by one that GitHub cannot parse", async () => {
    const { connection, ask } = withIssues();
    const broken = connection.open({}).query("query($id:ID!){node(id:$id){nonsense}}", { id: "x" }, SMALL);
    expect(await Promise.allSettled([ask(1), broken])).toMatchObject([
      { value: titled("One") },
      { reason: { code: "unprocessable" } },
    ]);
  });

  it.each([{ status: 502 }, { rateLimit: "secondary", retryAfter: 1 }])(
    "ask alone after %j",
    async (fault) => {
      const { sandbox, ask } = withIssues();
      sandbox.inject("POST /graphql", fault);
      const answers = await withoutWaiting(() => Promise.all([ask(1), ask(2)]));
      expect(answers).toEqual([titled("One"), titled("Two")]);
      expect(sandbox.requests).toHaveLength(3);
    },
  );

  it("never share a request across tokens, nor with a query that is not small", async () => {
    const tokens = {};
    const { sandbox, ask } = withIssues({ token: ({ repo }) => (tokens[repo] ??= sandbox.addToken()) });
    await Promise.all([ask(1, { repo: "a/a" }), ask(2, { repo: "b/b" }), ask(2, { repo: "a/a" }, {})]);
    expect(sandbox.requests.map(({ fields }) => fields.length)).toEqual([1, 1, 1]);
  });

  it.each([
    ["go twenty at a time", 45, SMALL, [20, 20, 5]],
    ["go a hundred at a time if they say so", 105, { perRequest: 100 }, [100, 5]],
  ])("%s", async (_name, length, kind, sizes) => {
    const { sandbox, ask } = withIssues();
    await Promise.all(
      Array.from({ length }, (_, index) => ask(index + 1, {}, { ...kind, tolerate: () => true })),
    );
    expect(sandbox.requests.map(({ fields }) => fields.length)).toEqual(sizes);
  });

  it("are sent once if they are alike", async () => {
    const { sandbox, ask } = withIssues();
    const answers = await Promise.all([1, 2, 1].map((number) => ask(number, { fresh: true })));
    expect(answers).toEqual(["One", "Two", "One"].map(titled));
    expect(sandbox.requests.map(({ fields }) => fields.length)).toEqual([2]);
  });

  it.each([
    "query($id:ID!){node(id:$id){id} viewer{login}}",
    "query($id:ID!){own:node(id:$id){id}}",
    "query($id:ID!){node(id:$id){...Own}} fragment Own on Node{id}",
    "query($id:ID!){node(id:$id){id # {\n} viewer{login # }\n}}",
  ])("leave %j as it is", async (document) => {
    const { session, requests } = scripted(() => json({ data: { node: null } }));
    await Promise.all(["a", "b"].map((id) => session.query(document, { id }, SMALL)));
    expect(await Promise.all(requests.map(async (one) => (await one.json()).query))).toEqual([
      document,
      document,
    ]);
  });

  it("keep a dollar sign in a string", async () => {
    const { session, requests } = scripted(() => json({ data: { part0: 0, part1: 1 } }));
    const document = 'query($id:ID!){node(id:$id){file(path:"$id}"){oid}}}';
    await Promise.all(["a", "b"].map((id) => session.query(document, { id }, SMALL)));
    expect((await requests[0].json()).query).toContain('part1:node(id:$id_1){file(path:"$id}")');
  });

  it("are not ended by one that was aborted before they joined it", async () => {
    const { ask } = withIssues();
    await ask(1);
    const controller = new AbortController();
    const aborted = ask(1, { signal: controller.signal, fresh: true }).catch(() => ask(2));
    // Far enough for it to join a group, and still in the same tick.
    for (let step = 0; step < 20; step++) await undefined;
    controller.abort();
    expect(await aborted).toEqual(titled("Two"));
  });

  it("do not tell an optional one what was wrong with another", async () => {
    const { connection, ask } = withIssues();
    const broken = connection.open({}).query("query($id:ID!){node(id:$id){nonsense}}", { id: "x" }, SMALL);
    const [optional] = await Promise.allSettled([ask(1, {}, { ...SMALL, isOptional: true }), broken]);
    expect(optional.reason.message).not.toContain("nonsense");
  });

  it.each([1, 2])("end the request only once all have left: %i of 2 abort", async (count) => {
    const [arrived, answered] = [latch(), latch()];
    const { connection, requests } = scripted(async () => {
      arrived.release();
      await answered.held;
      return json({ data: { part0: "first", part1: "second" } });
    });
    const controllers = [new AbortController(), new AbortController()];
    const asked = controllers.map(({ signal }, number) =>
      connection
        .open({ signal, fresh: true })
        .query(TITLE, { number }, SMALL)
        .catch(({ code }) => code),
    );
    await arrived.held;
    for (const controller of controllers.slice(0, count)) controller.abort();
    await Promise.all(asked.slice(0, count));
    expect(requests[0].signal.aborted).toBe(count === 2);
    answered.release();
    expect(await Promise.all(asked)).toEqual(["aborted", count === 2 ? "aborted" : { repository: "second" }]);
  });
});
