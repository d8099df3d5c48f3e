import type { Repo } from "./repo.js";
import { digest, VIEWER, type World } from "./world.js";

// What belongs to one account: its notifications and its gists.

/** What `repo.addNotification` takes. */
export interface NotificationSeed {
  title?: string;
  /** Default `Issue`. */
  type?: string;
  /** Of the issue or pull request. */
  number?: number;
  reason?: string;
  unread?: boolean;
  /** Whose it is. */
  user?: string;
  updatedAt?: string;
}

/** A thread in an account's notifications. */
export interface NotificationThread extends Required<NotificationSeed> {
  id: number;
  repo: Repo;
}

export function addNotification(repo: Repo, seed: NotificationSeed): NotificationThread {
  const defaults = {
    title: "News",
    type: "Issue",
    number: 1,
    reason: "subscribed",
    unread: true,
    user: VIEWER,
  };
  const fields = { ...defaults, ...seed, repo, updatedAt: repo.world.stamp(seed.updatedAt) };
  const thread = repo.world.identify("NT", fields, repo);
  repo.notifications.push(thread);
  return thread;
}

/** What `sandbox.addGist` takes. */
export interface GistSeed {
  /** Each file's text, by its name. */
  files: Record<string, string>;
  description?: string | null;
  public?: boolean;
  owner?: string;
}

/** A gist in the sandbox. */
export interface Gist extends Required<GistSeed> {
  id: string;
  createdAt: string;
}

export function addGist(world: World, seed: GistSeed): Gist {
  const id = digest(`gist ${world.gists.length}`).slice(0, 32);
  const gist = { description: null, public: false, owner: VIEWER, ...seed, id, createdAt: world.stamp() };
  world.gists.push(gist);
  return gist;
}
