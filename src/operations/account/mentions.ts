import { sameName } from "../../core/names.js";
import { findRegions } from "../../render/gfm/regions.js";
import { outside } from "../../render/gfm/spans.js";
import { type AuthoredNode, holdsAll, loginOf, nodesOf } from "../common/graphql.js";
import { authorshipOf } from "../common/users.js";
import type { Authorship } from "../types.js";
import type { HitNode } from "./inbox-search.js";

type Written = AuthoredNode & { body?: string };

const QUOTATION = /^ {0,3}>.*/gm;
/** Neither a part of an address, nor a team. */
const MENTION = /(?<![\w/@])@([\w-]+)(?![\w/-])/g;

function names(text: string, login: string): boolean {
  return text.toLowerCase().includes(`@${login.toLowerCase()}`);
}

/** A name in code, in a quotation or in hidden text is not the writer's own mention. */
function mentions(body: string, login: string): boolean {
  if (!names(body, login)) return false;
  const text = body.replace(/\r\n?/g, "\n").replace(QUOTATION, "");
  const found = [...text.matchAll(MENTION)]
    .filter(([, name = ""]) => sameName(name, login))
    .map(({ 0: mention, index }) => ({ start: index, end: index + mention.length }));
  const { code, hidden } = findRegions(text);
  return outside(outside(found, code), hidden).length > 0;
}

function isBy({ author }: Written, login: string): boolean {
  return sameName(loginOf(author) ?? "", login);
}

/** The latest comments, oldest first. The description comes before them if no comment lies between. */
function conversationOf(node: HitNode): { texts: Written[]; isWhole: boolean } {
  const comments = nodesOf(node.comments);
  const isWhole = holdsAll(node.comments);
  return { texts: isWhole ? [node, ...comments] : comments, isWhole };
}

/** Whether the person had the last word. That says nothing of a mention outside the conversation, as in a review. */
export function hasAnswered(node: HitNode, login: string): boolean {
  const { texts, isWhole } = conversationOf(node);
  const liesElsewhere = isWhole && !texts.some(({ body = "" }) => names(body, login));
  return !liesElsewhere && isBy(texts.at(-1) ?? node, login);
}

/** Who else last mentioned the person, if the latest comments tell. */
export function findMentioner(node: HitNode, login: string): Authorship | undefined {
  const latest = conversationOf(node).texts.findLast(
    (text) => !isBy(text, login) && mentions(text.body ?? "", login),
  );
  return latest && authorshipOf(latest.author, latest.authorAssociation);
}
