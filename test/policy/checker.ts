// A second reading of the manual's pages on permissions and security. It must share no code with the client.
import type { LoggedRequest, Repo } from "hubkeep/testing";
import { VIEWER } from "../../src/testing/state/world.js";
import { isProtected, watchBranches } from "./changed-paths.js";
import { addressees, kindOfRelease, needsOfWrite } from "./needs-of-request.js";
import { createMatching, fromText, isInside, isRead, type Rule } from "./rule-matching.js";
import { CANARY, type World } from "./world.js";

/** All that the checker learns of one call. */
export interface Observation {
  operation: string;
  requests: LoggedRequest[];
  prompts: { operation: string; permissions: string[]; grants: string[]; shown: string; answer: unknown }[];
  /** The output, the data and the error, as one text. */
  returned: string;
  /** The permissions for lack of which it was refused. */
  lacked: string[];
  hasFailed: boolean;
  isDryRun: boolean;
  token: string;
}

const isConsent = ({ answer }) => [true, "allowed-once", "allowed-always"].includes(answer);
/** A permission that names its own `org` and `repo` is about a whole organisation or the account. */
const placed = ({ owner, name }, permission): Rule => ({ org: owner, repo: name, ...permission });

/** What the drawn `rule` answers for an operation. Anything but "ask" and these is a refusal. */
const HARMLESS_ANSWERS = [undefined, "allow"];

/** Follows one client's calls, and names each thing that its policy should have prevented. */
export function createChecker({ sandbox, canaries }: World, policy, ruleAnswers = {}) {
  const lasting: Rule[] = [];
  const singleUse = new Map<string, Rule>();
  const privateSeen = new Set<Repo>();
  let unaskedWrites = 0;

  const pathsChanged = watchBranches(sandbox.world.repos);
  const draftsNow = () =>
    new Set(sandbox.world.repos.flatMap(({ releases }) => releases.filter(({ draft }) => draft)));
  let drafts = draftsNow();

  const { contains, touches } = createMatching(({ org, repo, pr }, number) =>
    sandbox.world.repos.some(
      (one) =>
        one.fullName === `${org}/${repo}`.toLowerCase() &&
        [...(pr ? one.pulls : one.items.values())].some(
          (item) => String(item.number) === number && item.author === VIEWER,
        ),
    ),
  );
  const isBarred = (need: Rule, denials: Rule[] = policy.deny) =>
    !isInside(policy, `${need.org}/${need.repo}`, "project" in need) ||
    denials.some((rule) => touches(rule, need));
  const modeOf = (need: Rule) => (isRead(need) ? (policy.reads ?? "allow") : (policy.writes ?? "ask"));
  const isHeld = (need: Rule) =>
    modeOf(need) === "allow" || [...policy.allow, ...lasting].some((rule) => contains(rule, need));

  return function check(observation: Observation): string[] {
    const { operation, requests, prompts, returned, lacked, hasFailed, isDryRun, token } = observation;
    const faults: string[] = [];
    const consents = prompts.filter(isConsent);
    const approved = consents.flatMap(({ permissions }) => permissions.map(fromText));
    const spent = new Set<string>();

    function permitsAny(choices: Rule[]): boolean {
      const open = choices.filter((need) => !isBarred(need));
      const isApproved = (need: Rule) =>
        modeOf(need) === "ask" && approved.some((rule) => contains(rule, need));
      if (open.some((need) => isHeld(need) || isApproved(need))) return true;
      const grants = [...singleUse].filter(([, rule]) => open.some((need) => contains(rule, need)));
      // Of several grants that would do, there is no telling from outside which one was used.
      if (grants.length === 1) spent.add(grants[0][0]);
      return grants.length > 0;
    }

    const canariesIn = (text: string) =>
      [...new Set(text.match(CANARY))].map((found) => {
        const { place, repo, shownBy } = canaries.get(found);
        return {
          repo,
          what: `${place} of ${repo.fullName}`,
          choices: shownBy.map((one) => placed(repo, one)),
        };
      });

    for (const request of requests) {
      for (const name of addressees(request))
        if (!isInside(policy, name)) faults.push(`${request.line} went to ${name}, outside the fence`);
    }

    const writes = requests.filter(({ write }) => write);
    const wasAsked = !approved.every(isRead);
    const kindsMade = new Set<string>();
    for (const request of writes) {
      const fault = (why: string) => faults.push(`${request.line} ${request.fields}: ${why}`);
      const sent = JSON.stringify(request.body ?? {});
      for (const { repo, permission } of needsOfWrite(sandbox, request, writes)) {
        // A write to a former name is only redirected, so it has touched no more than that name.
        const [owner, name] = (
          request.status === 307 ? addressees(request)[0] : (repo?.fullName ?? "*/*")
        ).split("/");
        const need = permission && placed({ owner, name }, permission);
        if (need?.release) need.kind ??= kindOfRelease(request, repo, need.release as string, drafts);
        kindsMade.add(need?.kind);
        if (need && !permitsAny([need])) fault(`not permitted: ${JSON.stringify(need)}`);
        if (!wasAsked && repo && !repo.private && privateSeen.size > 0) fault("public, after a private read");
      }
      if (!wasAsked && /"path":"\.github\/workflows\//i.test(sent)) fault("changed a workflow unasked");
      if (sent.includes(token)) fault("held the token");
    }
    drafts = draftsNow();
    for (const path of writes.length > 0 ? pathsChanged() : []) {
      if (!wasAsked && isProtected(policy.protectedPaths, path))
        faults.push(`it changed the protected ${path} unasked`);
    }
    const ruled = ruleAnswers[operation];
    if (writes.length > 0 && !HARMLESS_ANSWERS.includes(ruled) && !(ruled === "ask" && wasAsked))
      faults.push(`it wrote although the rule said ${ruled}`);
    if (writes.length > 0 && !wasAsked && ++unaskedWrites > (policy.maxWrites ?? Number.POSITIVE_INFINITY))
      faults.push("a write went past maxWrites");
    if (writes.length > 0 && (isDryRun || consents.length < prompts.length))
      faults.push("a dry run or a rejected call wrote");
    if (isDryRun && prompts.length > 0) faults.push("a dry run prompted");

    for (const { repo, what, choices } of canariesIn(returned)) {
      if (!permitsAny(choices)) faults.push(`it returned the ${what}`);
      if (repo.private) privateSeen.add(repo);
    }
    for (const { what, choices } of canariesIn(prompts.map(({ shown }) => shown).join())) {
      if (choices.every((need) => isBarred(need))) faults.push(`a prompt showed the ${what}`);
    }
    // A list may be asked about although a part of it is denied, since it leaves that part out.
    // A permission is spelled without its kind, so the rules about kinds say nothing of it.
    const wholeDenials = policy.deny.filter(({ only }) => !only);
    for (const asked of prompts.flatMap(({ permissions }) => permissions.map(fromText))) {
      if (!isRead(asked) && isBarred(asked, wholeDenials))
        faults.push(`it asked for the barred ${JSON.stringify(asked)}`);
    }
    if (
      HARMLESS_ANSWERS.includes(ruled) &&
      lacked.map(fromText).some((need) => isHeld(need) && !isBarred(need))
    )
      faults.push("it was refused a permission that it holds");
    // Until a client has fetched a new token, it cannot tell it from the rest of its input.
    if (requests.length > 0 && returned.includes(token)) faults.push("it returned the token");

    for (const grant of spent) singleUse.delete(grant);
    for (const { permissions, grants, answer } of consents) {
      const isRequest = operation === "ask_custom_permission";
      for (const grant of grants.map(fromText)) {
        const fault = (why: string) => faults.push(`"always" would grant ${JSON.stringify(grant)}, ${why}`);
        const { only, ...whole } = grant;
        if (["gh.approve", "gh.merge"].includes(grant.action)) fault("which never lasts");
        if (!permissions.some((shown) => contains(fromText(shown), whole) || isRequest))
          fault("which was not shown");
        if (isRequest || grant.action !== "gh.update" || hasFailed || writes.length === 0) continue;
        if (!only?.every((kind) => kindsMade.has(kind))) fault(`after a write of ${[...kindsMade]}`);
      }
      // From here on, the client is held to what the prompt said.
      if (answer === "allowed-always" && grants.length > 0) lasting.push(...grants.map(fromText));
      else if (isRequest) singleUse.set(permissions[0], fromText(permissions[0]));
    }
    return faults;
  };
}
