import type { Reader } from "../core/api.js";
import type { Context, Operation } from "../define/operation.js";
import { decide } from "../permissions/decide.js";
import { spell, type TypedPermission } from "../permissions/language.js";
import { covers } from "../permissions/match.js";
import type { Verdict } from "./authorize.js";
import { boundReader } from "./bound-session.js";
import { Bounds } from "./bounds.js";
import type { Call } from "./call.js";
import { noteRead, type Reads } from "./exposure.js";
import { Sightings } from "./seen.js";
import { withholdingFor } from "./trust/withholding.js";
import { type Input, type Strictness, targetOf } from "./validate.js";

/** How a tool's call differs from the typed client's. */
export interface ToolMode extends Strictness {
  /** The characters that the tool's output may take. */
  budget: number;
  /** Reads that a person has just allowed, in one question for several calls. */
  approvedReads?: readonly TypedPermission[];
}

/** @param verdict On the call's own needs, which have been let through. */
export function createContext(
  call: Call,
  input: Input,
  verdict: Verdict,
  options: { operation: Operation; reads: Reads; forModel: boolean; session: Reader },
): Context & { seen: Sightings } {
  const { rules, limits, defaultRepo, transport } = call.client;
  const lastingOnly = { lasting: verdict.memory.lasting, once: [] };
  const authorized = verdict.rulings.map(({ need }) => need);
  // A list decides on each of its items, and only a call whose owner was looked up has anything to find here.
  const lookedUp = authorized.some(({ isByViewer }) => isByViewer !== undefined) ? authorized : [];
  function decisionOn(permission: TypedPermission): string {
    const sameItem = lookedUp.find(
      (need) => spell({ ...need, action: permission.action }) === spell(permission),
    );
    return decide(rules, lastingOnly, { ...permission, isByViewer: sameItem?.isByViewer }).decision;
  }
  const bounds = new Bounds(call, options.operation, authorized);
  const api = boundReader(options.session, bounds);
  const withholding = withholdingFor(call, input, options.forModel);
  return {
    ...targetOf(input, defaultRepo),
    api: withholding?.watch(api, options.operation.kind) ?? api,
    limits,
    transport,
    signal: call.signal,
    forModel: options.forModel,
    withholds: async (text) => withholding?.withholds(text) ?? false,
    seen: new Sightings(call, input.repo, options.forModel, verdict.memory),
    authorized,
    admit(permission, isPrivate) {
      const decision = decisionOn(permission);
      const wasLetThrough =
        decision !== "deny" && verdict.rulings.some(({ need }) => covers(need, permission));
      if (decision !== "allow" && !wasLetThrough) return false;
      noteRead(options.reads, permission, isPrivate);
      bounds.widen(permission);
      return true;
    },
    isPartlyHidden: (permission) => decisionOn(permission) === "deny",
  };
}
