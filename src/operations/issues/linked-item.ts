import { type Line, line, writtenBy } from "../../render/line.js";
import { authorOf } from "../common/authors.js";
import { shortAddress } from "../items/address.js";
import type { LinkedItem } from "./types.js";

/** @param here The repository whose items go by their number alone. */
export function showLinked(item: LinkedItem, here = ""): Line {
  const kind = item.kind === "pr" && " pull request";
  const title = writtenBy(authorOf(item), item.title);
  return line`${shortAddress(item.repo, item.number, here)} (${item.state}${kind}) ${title}`;
}
