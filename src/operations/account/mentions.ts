import { sameName } from "../../core/names.js";
import { nodesOf } from "../common/graphql.js";
import { authorshipOf } from "../common/users.js";
import type { Authorship } from "../types.js";
import type { HitNode } from "./inbox-search.js";

/** Code, quotations and HTML comments, where a name is not the writer's own mention. */
const NOT_SAID = /```[\s\S]*?(?:```|$(?![\s\S]))|`[^`\n]*`|<!--[\s\S]*?(?:-->|$(?![\s\S]))|^ {0,3}>.*/gm;
/** Neither a part of an address, nor a team. */
const MENTIONS = /(?<![\w/@])@([\w-]+)(?![\w/-])/g;

function mentions(text: string, login: string): boolean {
  return [...text.replace(NOT_SAID, " ").matchAll(MENTIONS)].some(([, name = ""]) => sameName(name, login));
}

/** Who last mentioned the person, if the latest comments tell. The description counts once all comments are seen. */
export function findMentioner(node: HitNode, login: string): Authorship | undefined {
  const comments = nodesOf(node.comments);
  const texts = node.comments?.totalCount === comments.length ? [node, ...comments] : comments;
  const latest = texts.findLast(({ body = "" }) => mentions(body, login));
  return latest && authorshipOf(latest.author, latest.authorAssociation);
}
