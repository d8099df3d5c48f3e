import { isRecord } from "../../core/values.js";
import type { RawRun } from "../../operations/ci/raw.js";
import { isFromFork, titleAuthorOf, toRun } from "../../operations/ci/runs.js";
import { authorOf } from "../../operations/common/authors.js";
import { authorshipOf } from "../../operations/common/users.js";
import type { Association } from "../../operations/types.js";
import type { Author } from "../../render/line.js";

// Finds what people wrote in any answer of GitHub's, REST or GraphQL, by the names that GitHub gives its fields.
// This covers text that reaches a model without a view that names its author.

type Fields = Record<string, unknown>;

/** One text in an answer, at `holder[key]`. */
export interface Writing {
  holder: Fields;
  key: string;
  text: string;
  author: Author;
  /** Who last edited it, where the answer says. */
  editor?: Author;
  /** Its node's id, where it may have been edited and the answer does not say by whom. */
  editedNode?: string;
}

const UNKNOWN: Author = { login: null };
const BODIES = ["body", "body_text", "body_html", "bodyText", "bodyHTML"];
const TITLES = ["title", "titleHTML"];
const MESSAGES = ["message", "messageHeadline", "messageBody", "messageHeadlineHTML", "messageBodyHTML"];
/** Only people with write access, or Apps that they installed, can write these. */
const BY_WRITERS = /^(?:milestones?|output|annotations|releases?|latestRelease|projectsV2|projectV2)$/;
const COMMITS = /^(?:commit|commits|head_commit|history|target|object)$/;

const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

function textsOf(holder: Fields, keys: string[], author: Author): Writing[] {
  return keys.flatMap((key) => {
    const text = holder[key];
    return typeof text === "string" && text !== "" ? { holder, key, text, author } : [];
  });
}

function writerOf(thing: Fields, account: unknown): Author {
  const association = (thing.author_association ?? thing.authorAssociation) as Association | undefined;
  const url = thing.html_url ?? thing.url;
  return authorOf({
    ...authorshipOf(fieldsOf(account), association),
    url: typeof url === "string" ? url : undefined,
  });
}

function editingOf(thing: Fields): Pick<Writing, "editor" | "editedNode"> {
  if (isRecord(thing.editor)) return { editor: writerOf({ url: thing.url }, thing.editor) };
  // A review has no `updated_at`, so any of them may have been edited.
  const isUntouched = thing.updated_at !== undefined && thing.updated_at === thing.created_at;
  return typeof thing.node_id === "string" && !isUntouched ? { editedNode: thing.node_id } : {};
}

function inRun(thing: Fields): Writing[] {
  const raw = thing as unknown as RawRun;
  const author = titleAuthorOf(toRun(raw));
  return [
    ...(author ? textsOf(thing, ["display_title"], author) : []),
    ...(isFromFork(raw)
      ? [...textsOf(thing, ["head_branch"], UNKNOWN), ...inFork(thing.head_repository, UNKNOWN)]
      : []),
  ];
}

/** REST puts a commit's account beside the commit, and GraphQL inside its author. */
function inCommit(thing: Fields, parent: Fields): Writing[] {
  const signature = fieldsOf(thing.author);
  const account = parent.commit === thing && "sha" in parent ? parent.author : signature.user;
  const author = { ...writerOf("sha" in parent ? parent : thing, account), isClaimed: true };
  return [
    ...textsOf(thing, MESSAGES, author),
    ...[signature, fieldsOf(thing.committer)].flatMap((each) => textsOf(each, ["name", "email"], author)),
    ...textsOf(fieldsOf(thing.verification), ["payload"], author),
  ];
}

function inFork(repository: unknown, author: Author): Writing[] {
  return textsOf(fieldsOf(repository), ["description", "homepage"], author);
}

/** A fork's branch name is an outsider's text too, unless it equals the base branch's name. */
function inHead(thing: Fields, author: Author): Writing[] {
  if (thing.isCrossRepository !== false && thing.headRefName !== thing.baseRefName && "headRefName" in thing)
    return textsOf(thing, ["headRefName"], author);
  const [head, base] = [fieldsOf(thing.head), fieldsOf(thing.base)];
  if (fieldsOf(head.repo).full_name === fieldsOf(base.repo).full_name) return [];
  return [
    ...(head.ref === base.ref ? [] : textsOf(head, ["ref", "label"], author)),
    ...inFork(head.repo, author),
  ];
}

function inThing(thing: Fields, parent: Fields, name: string): Writing[] {
  if (BY_WRITERS.test(name) || "tag_name" in thing || "due_on" in thing || "annotation_level" in thing)
    return [];
  if ("workflow_id" in thing && "event" in thing) return inRun(thing);
  if (COMMITS.test(name) || "oid" in thing || "tree" in thing) return inCommit(thing, parent);
  if (name === "rename") return textsOf(thing, ["from", "to"], UNKNOWN);
  const author = writerOf(thing, thing.user ?? thing.author ?? thing.actor);
  const matches = "number" in thing && Array.isArray(thing.text_matches) ? thing.text_matches : [];
  return [
    ...textsOf(thing, TITLES, author),
    ...textsOf(thing, BODIES, author).map((writing) => ({ ...writing, ...editingOf(thing) })),
    ...inHead(thing, author),
    // A search's fragment can come from anyone's comment.
    ...matches.flatMap((match) => textsOf(fieldsOf(match), ["fragment"], UNKNOWN)),
  ];
}

/** A text whose author the answer does not name has an author without a login. */
export function writingsIn(answer: unknown): Writing[] {
  const found: Writing[] = [];
  function visit(value: unknown, parent: Fields, name: string): void {
    if (Array.isArray(value)) for (const member of value) visit(member, parent, name);
    if (!isRecord(value)) return;
    found.push(...inThing(value, parent, name));
    for (const [key, member] of Object.entries(value))
      visit(member, value, ["nodes", "edges", "node"].includes(key) ? name : key);
  }
  visit(answer, {}, "");
  return found;
}
