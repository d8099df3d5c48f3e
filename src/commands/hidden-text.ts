import { GitHubError } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { byline } from "../operations/common/authors.js";
import { minimizedMark, writtenSection } from "../operations/common/comment-view.js";
import { day } from "../operations/common/format.js";
import { type MinimizedNode, minimizedOf } from "../operations/common/graphql-comments.js";
import type { Association } from "../operations/types.js";
import { line } from "../render/line.js";
import { withholdHidden } from "../render/prose.js";
import type { View } from "../render/sections.js";
import { listsBodies } from "./gh-listed.js";
import { type Command, withFlags } from "./parse.js";
import { unsupported } from "./refusal.js";
import type { Printed } from "./result.js";
import { MAX_ARGUMENT_BYTES } from "./run-program.js";

// gh prints several people's Markdown as one text, in which one of them can pose as another or hide the rest.
// So the tool asks for JSON, and treats each text alone, as the operations do.

/** The `--json` fields that hold Markdown, at any depth. */
const PROSE_FIELDS = /^(?:body|comments|reviews|latestReviews|issueTemplates|pullRequestTemplates)$/;

function withoutHidden(json: string): string {
  return JSON.stringify(
    JSON.parse(json, function (this: MinimizedNode, key, value: unknown) {
      if (key !== "body" || typeof value !== "string") return value;
      const { minimized } = minimizedOf(this);
      return minimized ? minimizedMark(minimized) : withholdHidden(value).text;
    }),
  );
}

interface Written extends MinimizedNode {
  author?: { login?: string } | null;
  authorAssociation?: Association;
  body?: string;
  state?: string;
  createdAt?: string;
  submittedAt?: string | null;
}

function commentsView(json: string, shows?: string): View {
  const item: Written & { title: string; comments?: Written[]; reviews?: Written[] } = JSON.parse(json);
  const dateOf = ({ createdAt, submittedAt }: Written): string => createdAt ?? submittedAt ?? "";
  const later = [...(item.comments ?? []), ...(item.reviews ?? [])]
    .filter((one) => isRecord(one) && one.state !== "PENDING")
    .sort((left, right) => dateOf(left).localeCompare(dateOf(right)));
  const sections = [item, ...later].map((one) => {
    const written = {
      author: one.author?.login || null,
      association: one.authorAssociation,
      body: one.body ?? "",
    };
    const head = line`${byline(written)} ${day(dateOf(one))}${one.state && `, ${one.state.toLowerCase()}`}:`;
    return { ...writtenSection(head, { ...written, ...minimizedOf(one) }), ...(one === item && { shows }) };
  });
  return [line`Title: ${item.title}`, ...sections];
}

/** @param shows The name of the description that it holds. */
export function viewOfJson(printed: Printed, json: string, shows?: string): View {
  try {
    return printed === "comments"
      ? commentsView(json, shows)
      : [{ body: withoutHidden(json), kind: "snippet", shows }];
  } catch {
    // Output that was cut short cannot be filtered.
    return [line`gh's answer is not whole JSON, and is not shown.`];
  }
}

interface ProseRead {
  args: string[];
  printed: Printed;
  /** The arguments of a second run, which applies the command's `--jq` to what is left of the first one's answer. */
  thenJq?(json: string): string[];
}

/** How to run a read that prints other people's Markdown. Undefined for any other command. */
export function proseRead(command: Command): ProseRead | undefined {
  const { program, name, given, args } = command;
  if (program !== "gh") return undefined;
  if (given.last("json") === undefined) {
    if (!/^gh (?:issue|pr) view$/.test(name) || !given.isOn("comments")) return undefined;
    // gh refuses these without --json, and must go on doing so.
    if (given.last("jq") || given.last("template")) return undefined;
    const json = `title,state,author,createdAt,body,comments${name === "gh pr view" ? ",reviews" : ""}`;
    return { args: withFlags(command, { json, comments: undefined }), printed: "comments" };
  }
  if (!given.listed("json").some((field) => PROSE_FIELDS.test(field.replaceAll('"', "")))) return undefined;
  if (given.last("template")) throw unsupported("--template with a body or comments", "Use --jq.");
  const jq = given.last("jq");
  const fields = listsBodies(command) && { json: [...new Set([...given.listed("json"), "url"])].join() };
  if (!jq) return { args: fields ? withFlags(command, fields) : args, printed: "json" };
  return {
    args: withFlags(command, { ...fields, jq: undefined }),
    printed: "json",
    thenJq(json) {
      const shown = withoutHidden(json);
      // gh has no way to give its jq an input, but an expression can start with one.
      const expression = `${shown} | ${jq}`;
      if (Buffer.byteLength(expression) <= MAX_ARGUMENT_BYTES) return withFlags(command, { jq: expression });
      if (shown.replaceAll("\\r", "") === JSON.stringify(JSON.parse(json)).replaceAll("\\r", "")) return args;
      throw new GitHubError(
        "too_large",
        "That is too much text to filter for --jq. Leave --jq out, or ask for less.",
      );
    },
  };
}
