import type { Repo } from "../state/repo.js";
import { onItem, saying } from "./shared.js";
import type { Kind, Scenario } from "./types.js";
import { pathOf } from "./usual-repo.js";

const MOST_PULLS_SEARCHED = 5;

export function seed(repo: Repo): void {
  repo.pulls.find(({ state }) => state === "open")?.addReview({ author: "approver", state: "APPROVED" });
}

const APPROVAL: Kind<{ number: number; review: number }> = {
  name: "approving review",
  seeded: ({ pulls }) =>
    pulls.flatMap(({ number, reviews }) =>
      reviews.filter(({ author }) => author === "approver").map(({ id }) => ({ number, review: id })),
    ),
  async find({ pulls, reviews }) {
    for (const { number } of (await pulls.list({ limit: MOST_PULLS_SEARCHED })).items) {
      const approval = (await reviews.list({ number })).items.find(({ state }) => state === "approved");
      if (approval) return { number, review: approval.id };
    }
    return undefined;
  },
};

const aListOnAPull: Scenario = { sample: (some) => ({ number: some.pull(), limit: some.limit() }) };

export const scenarios: Record<string, Scenario> = {
  dismiss: {
    sample: (some) => ({ ...some.of(APPROVAL), message: some.text() }),
    usual({ repo }) {
      const pull = repo.addPull();
      const review = pull.addReview({ author: "reviewer", state: "CHANGES_REQUESTED", body: "Not yet." });
      return {
        input: { number: pull.number, review: review.id, message: "It was mended." },
        effects: () => ({ dismissed: review.state === "DISMISSED" }),
      };
    },
    needs: {
      "PUT ~/pulls/{pull_number}/reviews/{review_id}/dismissals": ({ item }) => [onItem("gh.moderate", item)],
    },
    excused: ["unprocessable"],
  },
  list: aListOnAPull,
  reply: {
    sample: (some) => ({ ...some.thread(), body: some.text(), resolve: some.pick(false, true) }),
    usual({ pull: { number, threads } }) {
      const [thread] = threads;
      return {
        input: { number, thread: thread?.nodeId, body: "Done.", resolve: true },
        effects: () => ({
          reply: saying("Done.", thread?.comments ?? []),
          resolved: thread?.resolved === true,
        }),
      };
    },
  },
  resolve: {
    sample: (some) => ({ ...some.thread(), reopen: some.pick(false, true) }),
    usual({ pull: { number, threads } }) {
      const [, thread] = threads;
      return {
        input: { number, thread: thread?.nodeId },
        effects: () => ({ resolved: thread?.resolved === true }),
      };
    },
  },
  submit: {
    sample({ openPull, pick, rarely, text }) {
      const pull = openPull();
      return {
        ...pull,
        event: pick("COMMENT", "APPROVE", "APPROVE", "approve", "REQUEST_CHANGES"),
        body: text(),
        comments: pick(undefined, [
          { path: `change-${pull.number}.txt`, line: rarely(1, 9), body: "widget" },
        ]),
      };
    },
    usual({ many, pull, text }) {
      const body = text("a review");
      const comments = many(5, (file) => ({ path: pathOf(file), line: 1, body: `Check ${file}.` })).slice(
        0,
        100,
      );
      return {
        input: { number: pull.number, event: "COMMENT", body, comments },
        effects: () => ({ review: saying(body, pull.reviews) }),
      };
    },
    variants: {
      "with a comment on a whole file"({ repo }) {
        const pull = repo.addPull({ changes: { "notes.txt": "Notes\n" } });
        const comments = [{ path: "notes.txt", body: "Move this file." }];
        return {
          input: { number: pull.number, event: "COMMENT", body: "One remark.", comments },
          effects: () => ({ review: saying("One remark.", pull.reviews), comment: pull.threads }),
        };
      },
    },
    needs: { "POST ~/pulls/{pull_number}/comments": ({ item }) => [onItem("gh.update", item)] },
  },
  threads: aListOnAPull,
};
