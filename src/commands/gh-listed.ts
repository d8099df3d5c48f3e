import { seenHead } from "../operations/common/seen-head.js";
import { seenBody, seenTitle } from "../operations/items/seen.js";
import type { ShownText } from "../render/clip.js";
import { withholdHidden } from "../render/prose.js";
import type { Command } from "./parse.js";
import type { Shown } from "./result.js";

// Which items a list holds is known only from gh's answer, so what it shows is read from there.

/** All of a long list would crowd everything else out of the memory. */
const MOST_ITEMS_NOTED = 100;

interface Listed {
  url?: string;
  title?: string;
  body?: string;
  headRefOid?: string;
}

export function listsBodies({ name, given }: Command): boolean {
  return (
    /^gh (?:(?:issue|pr) list|search (?:issues|prs))$/.test(name) && given.listed("json").includes("body")
  );
}

/** Where a text lies in the output: as a JSON string, or bare as `--jq` prints it. */
function rangeOf(text: string, output: string): [from: number, to: number] | undefined {
  const visible = withholdHidden(text).text;
  for (const form of [JSON.stringify(visible), visible]) {
    const from = output.indexOf(form);
    if (from >= 0) return [from, from + form.length];
  }
  return undefined;
}

/** gh's answer without the `url` that was added to tell the items apart. */
export function asAskedFor({ given }: Command, json: string): string {
  if (given.listed("json").includes("url")) return json;
  return `${JSON.stringify((JSON.parse(json) as Listed[]).map(({ url: _url, ...item }) => item))}\n`;
}

/** @param filtered What `--jq` made of the answer. A text that it left out was not shown. */
export function shownOfList(json: string, filtered?: string): Shown[] {
  const byRepo = new Map<string, Shown>();
  for (const { url = "", title, body, headRefOid } of (JSON.parse(json) as Listed[]).slice(
    0,
    MOST_ITEMS_NOTED,
  )) {
    const { repo, number } = itemAt(url) ?? {};
    if (!repo || !number) continue;
    const texts = [seenBody(number, body), ...(title === undefined ? [] : [seenTitle(number, title)])];
    const shown = byRepo.get(repo) ?? { repo, sightings: [] };
    byRepo.set(repo, shown);
    shown.sightings.push(
      ...texts.filter(({ text = "" }) => filtered === undefined || rangeOf(text, filtered)),
    );
    if (headRefOid && (filtered?.includes(headRefOid) ?? true))
      shown.sightings.push(seenHead(number, headRefOid));
  }
  return [...byRepo.values()];
}

/** The issue or pull request whose address ends this text. */
export function itemAt(text: string): { repo: string; number: number } | undefined {
  const [, repo, digits] = /([^/]+\/[^/]+)\/(?:issues|pull)\/(\d+)\s*$/.exec(text) ?? [];
  return repo ? { repo, number: Number(digits) } : undefined;
}

/** The part of each text that a page of the list holds. One that cannot be found is as far read as the whole list. */
export function textsOnPage({ sightings }: Shown, page: ShownText): ShownText[] {
  return sightings.flatMap(({ name, text }) => {
    if (!text) return [];
    const { body } = page.section;
    const [start, end] = rangeOf(text, body) ?? [0, body.length];
    const within = (offset: number): number => Math.min(Math.max(offset, start), end) - start;
    return { name, section: { body: body.slice(start, end) }, from: within(page.from), to: within(page.to) };
  });
}
