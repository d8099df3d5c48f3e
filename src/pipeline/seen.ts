import { GitHubError, invalidInput } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { lazyPer } from "../core/lazy.js";
import { DAY_MS, storeKey } from "../core/store.js";
import type { Replacement, Seen, Sighting } from "../define/seen.js";
import type { ShownText } from "../render/clip.js";
import { hasFoldMarker } from "../render/folds.js";
import { literal } from "../render/markdown.js";
import type { Call } from "./call.js";
import { type Memory, requireStore } from "./conversation.js";
import { findState, type SeenMemory, type SeenState, withStates } from "./seen-memory.js";
import { stretchesOf } from "./seen-stretches.js";

/** A sighting, with what was shown of it if that was not all. */
type Shown = Sighting & Pick<SeenState, "only" | "isBlind" | "isFolded">;

/**
 * The `place` of a text while it is being sent. Until the write has landed, both the old and the new text count as
 * seen.
 */
const IN_FLIGHT = "\0in flight";
const ANY_VERSION = "any";
const MOST_NAMED = 5;
const SHARED_FOR_MS = 7 * DAY_MS;

/** The letter keeps a hash of digits alone from sorting to the front of an object's keys. */
async function shortHash(text: string): Promise<string> {
  return `h${(await sha256(text)).slice(0, 15)}`;
}

const showsFolds = lazyPer(({ body }: ShownText["section"]) => hasFoldMarker(body));

async function stateOf({ text = "", version, place, only, isBlind, isFolded }: Shown): Promise<SeenState> {
  return {
    // GitHub may trim a text that it stores, and change its line endings.
    version: version ?? (await shortHash(text.replaceAll("\r\n", "\n").trim())),
    place: place && (await shortHash(place)),
    only,
    isBlind,
    isFolded,
  };
}

/** What one call shows, and what it finds that earlier calls have shown. */
export class Sightings implements Seen {
  private readonly shown: Shown[] = [];
  /** What a planned write will leave. */
  private readonly intended: Shown[] = [];
  private readonly keys = new Map<string, Promise<string>>();

  /** @param atStart The conversation when the call began. */
  constructor(
    private readonly call: Call,
    private readonly repo: string | undefined,
    private readonly forModel: boolean,
    private readonly atStart: Pick<Memory, "seen">,
  ) {}

  show(...sightings: Sighting[]): void {
    this.shown.push(...sightings);
  }

  async versionOf(name: string): Promise<string | undefined> {
    return (await this.statesOf(name, this.atStart))[0]?.version;
  }

  async replace({ current, next, by, origin, droppedFolds = [] }: Replacement): Promise<string[]> {
    const [before, after] = await Promise.all([stateOf(current), stateOf(next as Sighting)]);
    const earlier = await this.statesOf(current.name, this.atStart);
    const known =
      findState(earlier, before) ?? (earlier.length > 0 ? await this.findLately(current, before) : undefined);
    const isWhole = known !== undefined && known.only === undefined;
    const isBlind = (current.place !== undefined && earlier.every((state) => state.isBlind)) || undefined;
    const { place, isShared } = current;
    const left = { name: current.name, place, isShared, isBlind, isFolded: known?.isFolded, ...next };
    const name = literal(current.name);
    if (by === "edit") {
      // An edit shows the caller nothing of the remaining text, so what was out of date or unread stays so.
      if (known) this.intended.push({ ...left, only: isWhole ? undefined : [] });
      return [];
    }
    if (known?.isFolded && droppedFolds.length > 0) {
      throw invalidInput(
        `The new text leaves out ${droppedFolds.slice(0, MOST_NAMED).join(", ")}, which would delete a part of ${name} that was not read. Keep each marker where its text should stay, or give edits.`,
      );
    }
    this.intended.push(left);
    if (before.version === after.version || isWhole || (known && by === "delete")) return [];
    if (known) {
      throw new GitHubError(
        "stale",
        `Only a part of ${name} was read, and replacing it whole would cut the rest. Nothing was sent. Give edits if the call takes them, or read it to the end first.`,
      );
    }
    const places = [before.place, origin && (await shortHash(origin))];
    const hasChanged =
      earlier.length > 0
        ? earlier.some((state) => !state.isBlind || places.includes(state.place))
        : await this.differsFromShared(current);
    if (hasChanged) {
      throw new GitHubError(
        "stale",
        `Since it was read, ${name} has changed, and this would erase the change. Nothing was sent. Read it again, and make your change to what is there now.`,
      );
    }
    const erases = this.forModel && by === "whole" && current.text?.trim() !== "";
    return erases ? [`It replaces ${current.name}, which the agent has not read.`] : [];
  }

  /**
   * Ends a read.
   * @param page What a tool printed. The typed client hands over everything.
   */
  async rememberRead(page?: { texts: readonly ShownText[]; isFirst: boolean }): Promise<void> {
    const shown = this.shown.flatMap((sighting): Shown[] => {
      const text = page?.texts.find(({ name }) => name === sighting.name);
      const isOnPage = text !== undefined && text.to > text.from;
      if (page && !page.isFirst && !isOnPage) return [];
      const isFolded = isOnPage ? showsFolds(text.section) : undefined;
      return [{ ...sighting, only: stretchesOf(sighting, text), isFolded }];
    });
    // A store that is down does not fail the read. The older state remains, which can only make a later write
    // stricter.
    await this.remember(shown, this.atStart.seen).catch(() => undefined);
  }

  /** Runs before a write is sent, so that a concurrent call does not take the new text for someone else's edit. */
  async rememberIntent(): Promise<void> {
    await requireStore(() => this.share(this.intended));
    await this.remember(this.intended.map((sighting) => ({ ...sighting, place: IN_FLIGHT })));
  }

  /** Runs after a write has landed. It never throws, since a failing store must not make the write look failed. */
  async rememberSent(): Promise<void> {
    const created = this.shown.map((sighting) => ({ ...sighting, only: stretchesOf(sighting) }));
    const written = this.shown.flatMap((sighting) => [sighting, { ...sighting, version: ANY_VERSION }]);
    await Promise.allSettled([this.share(written), this.remember([...this.intended, ...created])]);
  }

  /** Finds a state that a write of this conversation, or a shared one of any, has left since the call began. */
  private async findLately(current: Sighting, state: SeenState): Promise<SeenState | undefined> {
    const { conversation, sharedStore } = this.call.client;
    if (current.isShared && (await requireStore(async () => sharedStore.get(await this.sharedKey(current)))))
      return state;
    return findState(await this.statesOf(current.name, await conversation.recall()), state);
  }

  /**
   * Whether clients of this store have written here, and none of them wrote what is there now. That shows an edit by a
   * person who shares the account. Only a store that the host gave can be taken to know of every worker.
   */
  private async differsFromShared(current: Sighting): Promise<boolean> {
    const { sharedStore, hasGivenStore } = this.call.client;
    if (!current.isShared || !hasGivenStore) return false;
    const keys = await Promise.all([
      this.sharedKey({ ...current, version: ANY_VERSION }),
      this.sharedKey(current),
    ]);
    const [wasWritten, isKnown] = await requireStore(() =>
      Promise.all(keys.map((key) => sharedStore.get(key))),
    );
    return Boolean(wasWritten) && !isKnown;
  }

  /** A model has not seen what the application's own code read, so each has its own keys. */
  private keyOf(name: string, forModel = this.forModel): Promise<string> {
    const whole = JSON.stringify([forModel, this.call.thread || "", this.repo?.toLowerCase(), name]);
    const key = this.keys.get(whole) ?? shortHash(whole);
    this.keys.set(whole, key);
    return key;
  }

  /**
   * Falls back from the model's reads to the application's, or the reverse, since one may have passed the text to the
   * other.
   */
  private async statesOf(name: string, { seen }: Pick<Memory, "seen">): Promise<readonly SeenState[]> {
    return seen?.[await this.keyOf(name)] ?? seen?.[await this.keyOf(name, !this.forModel)] ?? [];
  }

  private async sharedKey(sighting: Sighting): Promise<string> {
    const { host } = this.call.client.connection;
    const { version } = await stateOf(sighting);
    return storeKey(
      "reported",
      host.webUrl,
      await shortHash(`${this.repo?.toLowerCase()} ${sighting.name}`),
      version,
    );
  }

  private async share(sightings: readonly Sighting[]): Promise<void> {
    for (const sighting of sightings.filter(({ isShared }) => isShared)) {
      await this.call.client.sharedStore.set(await this.sharedKey(sighting), "1", { ttlMs: SHARED_FOR_MS });
    }
  }

  /** @param known Saves taking the conversation's lock, if it holds them all. */
  private async remember(sightings: readonly Shown[], known?: SeenMemory): Promise<void> {
    const added = await Promise.all(
      sightings.map((sighting) => Promise.all([this.keyOf(sighting.name), stateOf(sighting)])),
    );
    if (added.length === 0 || (known && !withStates(known, added))) return;
    await this.call.client.conversation.update((memory) => {
      const seen = withStates(memory.seen ?? {}, added);
      return seen && { seen };
    });
  }
}
