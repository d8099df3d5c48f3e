import { createHash, randomUUID } from "node:crypto";
import { cached } from "../collections.js";
import type { Signature } from "../git/objects.js";
import type { Gist } from "./account.js";
import type { Project } from "./project.js";
import type { Repo } from "./repo.js";

/** An account in the sandbox. */
export interface User {
  id: number;
  nodeId: string;
  login: string;
  name: string | null;
  type: "User" | "Organization" | "Bot";
}

/** What `sandbox.addToken` takes. */
export interface TokenOptions {
  /** The token's text. Made up by default, with the prefix of its kind. */
  token?: string;
  user?: string;
  kind?: "user" | "fine-grained" | "installation";
  /** False: the account may read, comment and review, but has no push access anywhere. */
  push?: boolean;
  /** False: the token has no write permission at all. */
  write?: boolean;
  /** False: check runs are refused. The default for a fine-grained token. */
  checks?: boolean;
  /** False: files under .github/workflows cannot be written. */
  workflows?: boolean;
  /** False: projects are refused. */
  projects?: boolean;
  /** The only private repositories that it sees. */
  repos?: string[];
  /** Gives 401 after this many requests. */
  expiresAfter?: number;
  /** Gives 401 for this long after it is made, as a new App token can for five seconds. */
  refusedForMs?: number;
}
export type Credential = Required<Omit<TokenOptions, "repos">> &
  Pick<TokenOptions, "repos"> & { madeAt: number };

/** GitHub's caps. A test may lower one rather than seed up to it. */
export const DEFAULT_CAPS = {
  contentBytes: 1024 * 1024,
  blobBytes: 100 * 1024 * 1024,
  graphqlTextBytes: 512 * 1024,
  directoryEntries: 1000,
  treeEntries: 100_000,
  treeBytes: 7 * 1024 * 1024,
  pullFiles: 3000,
  pullCommits: 250,
  compareFiles: 300,
  diffFiles: 300,
  diffLines: 20_000,
  /** Once the patches of a diff add up to this, later files come with zero counts and no patch. */
  diffBytes: 1024 * 1024,
  patchLines: 3000,
  patchBytes: 500 * 1024,
  searchResults: 1000,
};

export const VIEWER = "octo-agent";
export const CONTRIBUTOR = "contributor";

const PREFIXES = { user: "ghp_", "fine-grained": "github_pat_", installation: "ghs_" };
const SEED_EPOCH = Date.parse("2025-01-01T00:00:00Z");

export const iso = (time: number | string) => new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
export const sameName = (one?: string | null, other?: string | null) =>
  one?.toLowerCase() === other?.toLowerCase();
export const digest = (text: string | Buffer) => createHash("sha256").update(text).digest("hex");

/** Everything that one sandbox knows. */
export class World {
  readonly users = new Map<string, User>();
  readonly credentials = new Map<string, Credential>();
  readonly repos: Repo[] = [];
  readonly projects: Project[] = [];
  readonly gists: Gist[] = [];
  /** By GraphQL id. The prefix of an id tells what it names. */
  readonly nodes = new Map<string, { value: unknown; repo?: Repo }>();
  caps = { ...DEFAULT_CAPS };
  /** Set on Enterprise Server only. */
  serverVersion?: string;
  clockOffsetMs = 0;
  /** True while a request is being served. */
  serving = false;
  #lastId = 1_000_000;
  #seeded = 0;

  now = () => Date.now() + this.clockOffsetMs;

  /** Requests happen now. Seeded things happen a minute apart in the past, so their SHAs are stable. */
  stamp(given?: string): string {
    return iso(given ?? (this.serving ? this.now() : SEED_EPOCH + 60_000 * this.#seeded++));
  }

  /** Gives an object its REST and GraphQL ids. Some kinds have long outgrown 32 bits on GitHub. */
  identify<Value extends object>(prefix: string, value: Value, repo?: Repo) {
    const large = ["I", "PR", "IC", "PRR", "PRRC", "CR", "WFR", "SC", "LA"].includes(prefix);
    const id = ++this.#lastId + (large ? 3_000_000_000 : 0);
    const nodeId = `${prefix}_kwDO${Buffer.from(digest(String(id)), "hex").toString("base64url", 0, 9)}`;
    this.nodes.set(nodeId, { value, repo });
    return Object.assign(value, { id, nodeId });
  }

  /** The account with this login, made on first mention. */
  user(login: string, type: User["type"] = login.endsWith("[bot]") ? "Bot" : "User"): User {
    return cached(this.users, login.toLowerCase(), () => this.identify("U", { login, name: null, type }));
  }

  /** An account that has been mentioned, if only as a repository's collaborator. */
  findUser(login: string): User | undefined {
    const collaborator = this.repos
      .flatMap((repo) => repo.collaborators)
      .find((name) => sameName(name, login));
    return collaborator ? this.user(collaborator) : this.users.get(login.toLowerCase());
  }

  signature(login: string | null, date?: string): Signature {
    const name = login === null ? "Unlinked Author" : (this.user(login).name ?? login);
    return { name, email: `${login ?? "unlinked"}@users.noreply.example`, login, date: this.stamp(date) };
  }

  addToken(options: TokenOptions = {}): string {
    const kind = options.kind ?? "user";
    const credential: Credential = {
      // Unique across sandboxes, since a client paces writes by token across the whole process.
      token: PREFIXES[kind] + digest(randomUUID()).slice(0, 36),
      user: kind === "installation" ? "sandbox-app[bot]" : VIEWER,
      push: true,
      write: true,
      checks: kind !== "fine-grained",
      workflows: true,
      projects: true,
      expiresAfter: Number.POSITIVE_INFINITY,
      refusedForMs: 0,
      madeAt: this.now(),
      ...options,
      kind,
    };
    this.user(credential.user);
    this.credentials.set(credential.token, credential);
    return credential.token;
  }

  /** A current name wins over another repository's former one. */
  findRepo(fullName: string): Repo | undefined {
    return (
      this.repos.find((repo) => sameName(repo.fullName, fullName)) ??
      this.repos.find((repo) => repo.formerNames.some((name) => sameName(name, fullName)))
    );
  }
}

export function canSee(credential: Credential | undefined, repo: Repo): boolean {
  if (!repo.private) return true;
  if (!credential || repo.access === "none") return false;
  return credential.repos?.some((name) => repo.world.findRepo(name) === repo) ?? true;
}

export const canPush = (credential: Credential | undefined, repo: Repo) =>
  Boolean(credential?.push) && repo.access === "write";

/** Whether this is an Enterprise Server older than 3.`minor`. */
export const serverIsBefore = ({ serverVersion }: World, minor: number) =>
  serverVersion !== undefined && Number(serverVersion.split(".")[1]) < minor;

export const COPILOT_REVIEWER = "copilot-pull-request-reviewer[bot]";
