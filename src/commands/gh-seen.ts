import { checkSeenHead, ownBranchUpdate, ownCommit } from "../operations/common/seen-head.js";
import { repoKey } from "../pipeline/exposure.js";
import { contextOf, replacing, replacingItems, replacingLastComment, type Sight } from "./gh-replaced.js";
import { type Examined, releaseOf, shownOfItem, shownOfRelease } from "./gh-shown.js";

// Commands share the tools' memory of what was shown, so that neither erases what the agent has not seen.

/** Works out what a command will show, and fails with `stale` if it would replace or vouch for something unseen. */
export async function sightOf(examined: Examined): Promise<Sight> {
  const { command, effect, body } = examined;
  const { name, given } = command;
  const [need] = effect.needs;
  if (!need) return {};
  const repo = repoKey(need);
  const replacesText = body !== undefined || given.last("title") !== undefined;

  if (/^gh (?:issue view|pr (?:view|diff|checkout))$/.test(name))
    return { shown: await shownOfItem(examined, need) };
  if (name === "gh release view") return { shown: await shownOfRelease(examined, need) };
  if (/^gh (?:issue|pr) edit$/.test(name) && replacesText) return replacingItems(examined);
  if (given.isOn("edit-last") && replacesText) return replacingLastComment(examined, need);
  if (name === "gh release edit" && replacesText) {
    const found = await releaseOf(examined, need);
    return found ? replacing(examined, [{ need, title: found[0], text: found[1] }]) : {};
  }
  if (effect.push && !effect.changesNothing) {
    const sightings = effect.push.updates.flatMap(({ from, to }) =>
      from && to && from !== to ? ownCommit(to, from) : [],
    );
    return { shown: { repo, sightings } };
  }
  if (!effect.pull) return {};
  const { number, head } = effect.pull;
  if (name === "gh pr update-branch")
    return { shown: { repo, sightings: [ownBranchUpdate(number, head.sha)] } };
  if (/^gh\.(?:merge|approve)$/.test(need.action) && !given.isOn("disable-auto")) {
    const expectedHead = given.last("match-head-commit");
    await checkSeenHead(contextOf(examined, need), { number, expectedHead }, head.sha);
  }
  return {};
}
