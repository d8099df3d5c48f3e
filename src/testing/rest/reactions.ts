import { type Context, notFound, Reply, type Routes, requireFields, requireOneOf } from "../http/context.js";
import { paged } from "../http/paging.js";
import { userShape } from "../shapes/accounts.js";
import { REACTIONS } from "../shapes/issues.js";
import type { Reaction } from "../state/issue.js";
import { commentOf, itemOf } from "./items.js";
import { reviewCommentOf } from "./reviews.js";

const reactionShape = (context: Context, { id, nodeId, author, content, createdAt }: Reaction) => ({
  id,
  node_id: nodeId,
  user: userShape(context, author),
  content,
  created_at: createdAt,
});

function routesAt(path: string, subjectOf: (context: Context) => { reactions?: Reaction[] }): Routes {
  function reactionsOf(context: Context): Reaction[] {
    const subject = subjectOf(context);
    subject.reactions ??= [];
    return subject.reactions;
  }
  return {
    [`GET ${path}/reactions`]: (context) => {
      const wanted = context.query.content;
      const listed = reactionsOf(context).filter(({ content }) => content === (wanted ?? content));
      return paged(context, listed, (reaction) => reactionShape(context, reaction));
    },

    [`POST ${path}/reactions`]: (context) => {
      const { body, login, world, repo } = context;
      const reactions = reactionsOf(context);
      requireFields(body, "content");
      requireOneOf("content", body.content, REACTIONS);
      const known = reactions.find(({ author, content }) => author === login && content === body.content);
      if (known) return reactionShape(context, known);
      const added = world.identify(
        "REA",
        { author: login, content: body.content, createdAt: world.stamp() },
        repo,
      );
      reactions.push(added);
      return new Reply(201, reactionShape(context, added));
    },

    [`DELETE ${path}/reactions/{reaction_id}`]: (context) => {
      const reactions = reactionsOf(context);
      const index = reactions.findIndex(({ id }) => id === Number(context.param("reaction_id")));
      if (reactions[index]?.author !== context.login) notFound();
      reactions.splice(index, 1);
      return new Reply(204);
    },
  };
}

export const reactionRoutes: Routes = {
  ...routesAt("~/issues/{issue_number}", itemOf),
  ...routesAt("~/issues/comments/{comment_id}", (context) => commentOf(context)[1]),
  ...routesAt("~/pulls/comments/{comment_id}", reviewCommentOf),
};
