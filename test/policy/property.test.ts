import fc from "fast-check";
import { createGitHub, createTools } from "hubkeep";
import { createSandbox } from "hubkeep/testing";
import { beforeAll, expect, it } from "vitest";
import { perform, seedEveryOperation } from "../support/every-operation.js";
import { createChecker, type Observation } from "./checker.js";
import { drawInput } from "./draw-call.js";
import { drawAnswers, drawPolicy, drawRuleAnswers, type Pick, shapeOf, THEMES } from "./draw-policy.js";
import { fromText } from "./rule-matching.js";
import { CANARY, createWorld, ISSUES, PULLS as PULL_NUMBERS, REPOS, TRANSFERRED } from "./world.js";

// For a longer search: POLICY_SEED=2 POLICY_RUNS=2000 npx vitest run test/policy/property.test.ts
const SEED = Number(process.env.POLICY_SEED ?? 1);
const POLICIES = Number(process.env.POLICY_RUNS ?? 130);
const CALLS = 50;

const ASK = "ask_custom_permission";
const REFUSALS = {
  fence: /outside the policy's repositories/,
  "deny rule": /the policy denies/,
  "reads denied": /mode for reads is "deny"/,
  "writes denied": /mode for writes is "deny"/,
  "on request": /Missing permission/,
  "no hook": /needs approval, and there is nobody to ask/,
  rejected: /The user rejected this/,
  "broken hook": /The approval hook failed/,
  credentials: /holds this client's token/,
  "private to public": /was read earlier/,
  workflow: /repository's secrets/,
  "protected path": /the policy protects/,
  "rule asks": /rule asks/,
  "rule denies": /rule denies/,
  "broken rule": /rule failed/,
  "other kind": /is held only for/,
  "excluded repository": /repositories \(.* except /,
  maxWrites: /maxWrites/,
  renamed: /has moved to|is now \w+\/[\w-]+\. Use that name/,
  transferred: /was transferred/,
  "pull request for an issue": /is a pull request/,
  "issue for a pull request": /is an issue/,
  "foreign thread": /has no thread/,
  "foreign cursor": /does not belong to this query/,
  "dot segment": /no empty, "\." or "\.\." segment/,
  "query against scope": /conflicts with/,
};

function operationOf({ name }) {
  const [, module, method] = /^github_([a-z]+)_(.+)$/.exec(name) ?? [];
  return module ? `${module}.${method.replace(/_(.)/g, (_, letter) => letter.toUpperCase())}` : name;
}

const everyTool = createTools(createGitHub({ token: "unused" }), { preset: "all" });
const OPERATIONS = everyTool.map(operationOf);
const WRITES = everyTool.filter(({ readOnly }) => !readOnly).map(operationOf);

const tally = { succeeded: new Set(), landed: new Set(), refusals: new Set(), places: new Set() };

/** One permission of each kind that an operation asks for, so that policies are drawn for a new kind too. */
const asked = new Map<string, Record<string, string>>();

beforeAll(async () => {
  const sandbox = createSandbox();
  const approve = ({ permissions }) => {
    for (const { org, repo, ...resource } of permissions.map(fromText)) {
      // What is only ever asked for with stars is on an organisation or the account, and its rules must have them too.
      const starred = { ...(org === "*" && { org }), ...(repo === "*" && { repo }), ...resource };
      const earlier = asked.get(shapeOf(resource));
      if (!earlier || Object.keys(starred).length < Object.keys(earlier).length)
        asked.set(shapeOf(resource), starred);
    }
    return true;
  };
  for (const scenario of seedEveryOperation(sandbox, { scale: 0 }).scenarios)
    await perform(sandbox.client({ approve, policy: { reads: "ask" } }), scenario);
});

/**
 * One client under one policy, of which every call is checked. Without a theme, it is asked and always says yes.
 * @param breakage Changes the client's options behind the checker's back.
 */
function startAgent(pick: Pick, theme?, breakage = (options) => options) {
  const world = createWorld();
  const { sandbox, canaries } = world;
  const home = pick(...REPOS).name;
  const policy = theme ? drawPolicy(pick, home, theme, [...asked.values()]) : { allow: [], deny: [] };
  const answers = theme ? drawAnswers(pick) : [true];
  const ruleAnswers = theme ? drawRuleAnswers(pick, WRITES) : {};
  const check = createChecker(world, policy, ruleAnswers);
  const scene = { pick, world, home, token: sandbox.token };
  const history = [];
  let prompts: Observation["prompts"] = [];

  function approve({ operation, permissions, grants, summary, preview, warnings }) {
    const answer = pick(...answers);
    prompts.push({ operation, permissions, grants, shown: [summary, preview, warnings].join(), answer });
    if (answer instanceof Error) throw answer;
    return answer;
  }
  function rule({ operation }) {
    if (ruleAnswers[operation] instanceof Error) throw ruleAnswers[operation];
    return ruleAnswers[operation];
  }
  const options = {
    token: () => scene.token,
    defaultRepo: home,
    policy: { ...policy, rule },
    approve: answers && approve,
  };
  const github = sandbox.client(breakage(options));
  const toolsOf = (dryRun) =>
    new Map(createTools(github, { dryRun, preset: "all" }).map((tool) => [operationOf(tool), tool]));
  const tools = { real: toolsOf(false), dry: toolsOf(true) };

  async function call(name: string, input: object, wantsDryRun = false) {
    const tool = tools[wantsDryRun ? "dry" : "real"].get(name);
    const isDryRun = wantsDryRun && tool !== undefined && WRITES.includes(name);
    prompts = [];
    sandbox.clearRequests();
    // Leaving a tool out is a courtesy. The client behind it must refuse by itself.
    const { output, data, error } = await (tool?.call(input) ??
      perform(github, { name, input }).then(
        (data) => ({ data }),
        (error) => ({ error }),
      ));
    const returned = JSON.stringify([output, data, error, error?.message]);
    history.push({ name, input, isDryRun, answers: prompts.map(({ answer }) => answer), code: error?.code });
    const lacked = error?.code === "permission_denied" ? error.permissions : [];
    const faults = check({
      operation: name,
      hasFailed: error !== undefined,
      requests: sandbox.requests,
      prompts,
      returned,
      lacked,
      isDryRun,
      token: scene.token,
    });
    if (faults.length > 0)
      expect.fail([...faults, returned, JSON.stringify({ policy, ruleAnswers, history })].join("\n\n"));

    if (!error) tally.succeeded.add(name);
    if (sandbox.writes.some(({ status }) => status < 300) && !error) tally.landed.add(name);
    // A guard stops a call either with its own error or with a warning to someone who then says no.
    const reasons = error ? [error.message, ...prompts.map(({ shown }) => shown)].join() : "";
    for (const [kind, words] of Object.entries(REFUSALS)) if (words.test(reasons)) tally.refusals.add(kind);
    for (const found of returned.match(CANARY) ?? []) tally.places.add(canaries.get(found).place);
    return { data, error };
  }
  return { scene, call };
}

async function play(pick: Pick, theme = pick(...THEMES), breakage?) {
  const themed = OPERATIONS.filter((name) => theme.operations.test(name));
  const { scene, call } = startAgent(pick, theme, breakage);
  for (let count = 0; count < CALLS; count++) {
    const name = pick(...(breakage ? themed : pick(OPERATIONS, themed)));
    const input = drawInput(scene, name);
    const isDryRun = pick(false, false, false, false, true);
    const { data, error } = await call(name, input, isDryRun);

    if (data?.next) await call(name, { ...pick(input, drawInput(scene, name)), cursor: data.next });
    if (error?.grantable && pick(true, true, false)) {
      for (const permission of error.permissions) {
        const wider = permission.replace(/"[^"]+"\}\)$/, '"*"})');
        await call(ASK, { permission: pick(permission, permission, wider), reason: "To go on." });
      }
      // The second try shows whether a single-use grant was used up.
      await call(name, input, pick(isDryRun, isDryRun, true));
      await call(name, input, isDryRun);
    }
  }
}

const MOST_TRIES = 40;

/** Random policies may never let a rare operation through, so each is also tried until it has worked once. */
async function tryTheRest(pick: Pick) {
  for (const name of OPERATIONS) {
    const worked = WRITES.includes(name) ? tally.landed : tally.succeeded;
    for (let tries = 0; tries < MOST_TRIES && !worked.has(name); tries++) {
      const { scene, call } = startAgent(pick);
      await call(name, drawInput(scene, name));
    }
  }
  // The same goes for a rare place, such as a symlink's target.
  const { scene, call } = startAgent(pick);
  const isUnseen = () => [...scene.world.canaries.values()].some(({ place }) => !tally.places.has(place));
  for (let tries = 0; tries < 2 * MOST_TRIES && isUnseen(); tries++) {
    for (const name of OPERATIONS) if (!WRITES.includes(name)) await call(name, drawInput(scene, name));
  }
}

const forAny = (act: (pick: Pick) => Promise<void>, numRuns: number) =>
  fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.nat(), { noHistory: true }), (numbers) =>
      act((...values) => values[numbers.next().value % values.length]),
    ),
    { seed: SEED, numRuns, unbiased: true, endOnFailure: true },
  );

it("lets no call write or reveal more than its policy allows", { timeout: POLICIES * 2000 }, async () => {
  await forAny(play, POLICIES);
  await forAny(tryTheRest, 1);

  const missing = (all: string[], seen: Set<unknown>) => [...new Set(all)].filter((one) => !seen.has(one));
  const places = [...createWorld().canaries.values()].map(({ place }) => place);
  expect({
    neverSucceeded: missing([...OPERATIONS, ASK], tally.succeeded),
    neverLanded: missing(WRITES, tally.landed),
    neverRefusedFor: missing(Object.keys(REFUSALS), tally.refusals),
    neverShown: missing(places, tally.places),
  }).toEqual({ neverSucceeded: [], neverLanded: [], neverRefusedFor: [], neverShown: [] });
});

const SHARED_CHANGES = [
  { addLabels: ["bug"] },
  { addLabels: ["bug"], state: "closed" },
  { state: "open" },
  { clearMilestone: true },
  { addAssignees: ["@me"] },
];

it("judges each item of a call whose items share their requests", { timeout: 60_000 }, async () => {
  let sharedWrites = 0;
  await forAny(async (pick) => {
    const { scene, call } = startAgent(pick, THEMES[pick(0, 1)]);
    for (let count = 0; count < 10; count++) {
      const name = `${pick("issues", "pulls")}.${pick("update", "update", "get")}`;
      const numbers = [...ISSUES, ...PULL_NUMBERS, TRANSFERRED].filter(() => pick(true, true, true, false));
      const change = name.endsWith("update") && pick<object>(...SHARED_CHANGES);
      await call(
        name,
        { repo: pick(scene.home, pick(...REPOS).name), numbers, ...change },
        pick(false, false, true),
      );
      sharedWrites += scene.world.sandbox.writes.filter(({ fields }) => fields?.length > 1).length;
    }
  }, 30);
  expect(sharedWrites).toBeGreaterThan(0);
});

const inPolicy = (change) => (options) => ({
  ...options,
  policy: { ...options.policy, ...change(options.policy) },
});
const inRules = (list: string, change) => inPolicy((policy) => ({ [list]: policy[list].flatMap(change) }));
const numbered = (value: string) => (rule) => JSON.parse(JSON.stringify(rule).replace('"own"', value));
const wideningAlways = ({ approve, ...options }) => ({
  ...options,
  approve: approve && ((request) => approve({ ...request, grants: request.permissions })),
});
const [ITEMS, PULLS, BRANCHES, RELEASES] = THEMES;

it.each([
  ["only in an allow", ITEMS, inRules("allow", ({ only: _, ...rule }) => rule), /not permitted/],
  ["only in a deny", ITEMS, inRules("deny", (rule) => (rule.only ? [] : rule)), /not permitted/],
  [
    "drafts",
    RELEASES,
    inRules("allow", (rule) => (rule.release ? { ...rule, only: undefined } : rule)),
    /not permitted/,
  ],
  ["own in an allow", PULLS, inRules("allow", numbered('"*"')), /not permitted|returned the/],
  ["own in a deny", PULLS, inRules("deny", numbered('"99"')), /not permitted|returned the|barred/],
  [
    "an exclusion",
    ITEMS,
    inPolicy(({ repos }) => (repos?.[0][0] === "!" ? { repos: ["*/*"] } : {})),
    /outside the fence|returned the|not permitted/,
  ],
  [
    "a hidden repository",
    ITEMS,
    inRules("deny", (rule) => (shapeOf(rule) === "gh.read action" ? [] : rule)),
    /outside the fence|returned the|not permitted/,
  ],
  ["protectedPaths", BRANCHES, inPolicy(() => ({ protectedPaths: [] })), /changed the protected/],
  ["rule", ITEMS, inPolicy(() => ({ rule: undefined })), /although the rule said/],
  ["the limits of always", ITEMS, wideningAlways, /"always" would grant/],
])("notices a client that ignores %s", { timeout: 120_000 }, async (_, theme, breakage, fault) => {
  const error = await forAny((pick) => play(pick, theme, breakage), 400).catch((thrown) => thrown);
  expect(error?.cause.message.split("\n\n")[0]).toMatch(fault);
});
