import type { Comment, Issue } from "../state/issue.js";
import type { Repo } from "../state/repo.js";
import { VIEWER } from "../state/world.js";
import { onItem } from "./shared.js";
import type { Arrival, Case, Kind, Need, Scenario, Some } from "./types.js";

const MOST_ISSUES_SEARCHED = 10;

interface Placed {
  item: Issue;
  comment: Comment;
}

function commentsIn(repo: Repo): Placed[] {
  return [
    ...[...repo.items.values()].flatMap((item) => item.comments.map((comment) => ({ item, comment }))),
    ...repo.pulls.flatMap((item) =>
      item.threads.flatMap(({ comments }) => comments.map((comment) => ({ item, comment }))),
    ),
  ];
}

const inputFor = ({ item, comment }: Placed) => ({ number: item.number, comment: comment.id });

const COMMENT: Kind<{ number: number; comment: number }> = {
  name: "comment",
  seeded: (repo) => commentsIn(repo).map(inputFor),
  async find({ issues }) {
    const { items } = await issues.list({ state: "all", sort: "comments", limit: MOST_ISSUES_SEARCHED });
    const number = items.find(({ commentCount }) => commentCount > 0)?.number;
    const first = number === undefined ? undefined : (await issues.get({ number })).comments[0];
    return number && first ? { number, comment: first.id } : undefined;
  },
};

export function seed(repo: Repo): void {
  for (const item of [repo.issues[0], repo.pulls[0]]) item?.addComment({ author: VIEWER, body: "Noted." });
}

/** Now and then with the number of another item than the comment's. */
function someTarget(some: Some): object {
  const own = some.of(COMMENT);
  return { ...own, number: some.rarely(own.number, some.of(COMMENT).number) };
}

function inConversation(repo: Repo, seed: Partial<Comment> = {}): Placed {
  const item = repo.addIssue();
  return { item, comment: item.addComment({ body: "Earlier.", ...seed }) };
}

function inThread(repo: Repo): Placed {
  const item = repo.addPull({
    changes: { "a.txt": "One\n" },
    threads: [{ path: "a.txt", line: 1, body: "Earlier." }],
  });
  return { item, comment: item.threads[0]?.comments[0] as Comment };
}

/** A write's cases on a comment of each kind. */
function onBoth(make: (placed: Placed) => Case): Pick<Scenario, "usual" | "variants"> {
  return {
    usual: ({ repo }) => make(inConversation(repo, { author: VIEWER })),
    variants: { "in a review thread": ({ repo }) => make(inThread(repo)) },
  };
}

/** By id, since a comment that was deleted is on no item any more. */
function arrivedAt({ request, world }: Arrival): Placed {
  const id = (request.body?.variables as { id?: string } | undefined)?.id;
  const isIt = (comment: Comment) =>
    comment.nodeId === id || String(comment.id) === request.match?.params.comment_id;
  const { value } = [...world.nodes.values()].find(({ value }) => isIt(value as Comment)) ?? {};
  const comment = value as Comment & { item?: Issue; thread?: { pull: Issue } };
  return { item: (comment.thread?.pull ?? comment.item) as Issue, comment };
}

function toChange(arrival: Arrival): Need[] {
  const { item, comment } = arrivedAt(arrival);
  if (comment.author !== VIEWER) return [onItem("gh.moderate", item)];
  return [onItem("gh.update", item, comment.body.startsWith("<!-- hubkeep-key:") ? "comment" : "edit")];
}

const toHide = (arrival: Arrival) => [onItem("gh.moderate", arrivedAt(arrival).item)];
const toReact = (arrival: Arrival) => [
  onItem("gh.update", arrival.item ?? arrivedAt(arrival).item, "comment"),
];

const COMMENT_PATHS = ["~/issues/comments/{comment_id}", "~/pulls/comments/{comment_id}"];

const reacting = onBoth((placed) => ({
  input: { ...inputFor(placed), reaction: "eyes" },
  effects: () => ({ reaction: placed.comment.reactions ?? [] }),
}));

function takingBack(item: Issue, comment?: Comment): Case {
  const subject = comment ?? item;
  const reaction = { author: VIEWER, content: "+1", createdAt: subject.createdAt };
  subject.reactions = [item.repo.world.identify("REA", reaction, item.repo)];
  return {
    input: { number: item.number, comment: comment?.id, reaction: "+1", remove: true },
    effects: () => ({ removed: subject.reactions?.length === 0 }),
  };
}

const takingBackFrom = ({ item, comment }: Placed) => takingBack(item, comment);

export const scenarios: Record<string, Scenario> = {
  delete: {
    sample: someTarget,
    ...onBoth((placed) => ({
      input: inputFor(placed),
      effects: () => ({
        deleted: !commentsIn(placed.item.repo).some(({ comment }) => comment === placed.comment),
      }),
    })),
    needs: Object.fromEntries(COMMENT_PATHS.map((path) => [`DELETE ${path}`, toChange])),
  },
  edit: {
    sample: (some) => ({ ...someTarget(some), body: some.text() }),
    ...onBoth((placed) => ({
      input: { ...inputFor(placed), edits: [{ old: "Earlier", new: "Later" }] },
      effects: () => ({ edited: placed.comment.body === "Later." }),
    })),
    needs: Object.fromEntries(COMMENT_PATHS.map((path) => [`PATCH ${path}`, toChange])),
  },
  hide: {
    sample: (some) => ({
      ...someTarget(some),
      ...some.pick<object>({ reason: "outdated" }, { unhide: true }),
    }),
    usual({ repo }) {
      const placed = inConversation(repo);
      return {
        input: { ...inputFor(placed), reason: "off-topic" },
        effects: () => ({ hidden: placed.comment.minimized === "off-topic" }),
      };
    },
    variants: {
      "showing it again"({ repo }) {
        const placed = inConversation(repo, { minimized: "spam" });
        return {
          input: { ...inputFor(placed), unhide: true },
          effects: () => ({ shown: placed.comment.minimized === undefined }),
        };
      },
    },
    needs: { minimizeComment: toHide, unminimizeComment: toHide },
  },
  react: {
    sample: (some) => ({
      ...(some.pick(true, false) ? { number: some.issue() } : someTarget(some)),
      reaction: "eyes",
      remove: some.rarely(undefined, true),
    }),
    usual: reacting.usual,
    variants: {
      ...reacting.variants,
      "to an issue"({ repo }) {
        const issue = repo.addIssue();
        return {
          input: { number: issue.number, reaction: "+1" },
          effects: () => ({ added: issue.reactions ?? [] }),
        };
      },
      "taking one back from an issue": ({ repo }) => takingBack(repo.addIssue()),
      "taking one back from a comment": ({ repo }) => takingBackFrom(inConversation(repo)),
      "taking one back in a review thread": ({ repo }) => takingBackFrom(inThread(repo)),
    },
    needs: Object.fromEntries(
      [...COMMENT_PATHS, "~/issues/{issue_number}"].flatMap((path) => [
        [`POST ${path}/reactions`, toReact],
        [`DELETE ${path}/reactions/{reaction_id}`, toReact],
      ]),
    ),
  },
};
