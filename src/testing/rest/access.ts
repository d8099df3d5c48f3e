import { type Context, notFound, refuse } from "../http/context.js";
import { canPush } from "../state/world.js";

/** Without push access, GitHub pretends that these routes do not exist. */
export function requirePush({ credential, repo }: Context): void {
  if (!canPush(credential, repo)) notFound();
}

/** GitHub's words speak of an admin, though push access is enough. */
export function requireRights({ credential, repo }: Context): void {
  if (!canPush(credential, repo)) refuse(403, "Must have admin rights to Repository.");
}

export function requireAuthorOrPush(context: Context, author: string | null): void {
  if (author !== context.login) requireRights(context);
}
