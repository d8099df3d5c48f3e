import type { Shape } from "../core/api.js";
import { GitHubError, hasCode, invalidInput, quoted, reword, undefinedOn } from "../core/errors.js";
import { parseRepo, type Repo, sameName, WORKFLOWS_FOLDER } from "../core/names.js";
import { type Route, route, segments } from "../core/route.js";
import type { Source } from "../define/operation.js";
import { requireOnDefaultBranch } from "../operations/ci/dispatch.js";
import type { RawItem, RawPullItem } from "../operations/items/item.js";
import { isRead, type TypedPermission } from "../permissions/language.js";
import { enforce, judge, refuseDenied } from "../pipeline/authorize.js";
import type { Call } from "../pipeline/call.js";
import { noteRead, type Reads, repoKey } from "../pipeline/exposure.js";
import type { Session } from "../transport/connection.js";

interface RepoAnswer {
  private?: boolean;
  default_branch?: string;
  parent?: { full_name: string };
}

/** Only for a need that names one repository. */
export function repoOfNeed(need: TypedPermission): Repo {
  return parseRepo(repoKey(need)) as Repo;
}

/**
 * Asks GitHub what a command's names stand for, each once. gh and git follow a rename or a transfer
 * out of what was authorized, while the client's own requests fail with `moved`.
 */
export class Lookups {
  private readonly api: Session;
  private readonly answers = new Map<Route, Promise<unknown>>();

  constructor(private readonly call: Call) {
    this.api = call.open({ fresh: true });
  }

  private get<Body>(path: Route, shape: Shape): Promise<Body> {
    if (!this.answers.has(path)) this.answers.set(path, this.api.get(path, { shape }));
    return this.answers.get(path) as Promise<Body>;
  }

  /** The need's repository, unless the policy denies the need. */
  private async admitted(need: TypedPermission): Promise<Repo> {
    await refuseDenied(this.call, [need]);
    return repoOfNeed(need);
  }

  /** Throws if the need lies outside the policy's repositories, before anything is asked about it. */
  async checkFence(need: TypedPermission): Promise<void> {
    const verdict = await judge(this.call, [need]);
    if (verdict.rulings.some(({ fenced }) => fenced)) await enforce(this.call, verdict);
  }

  readonly sourceOf = (repo: Repo): Source => ({ api: this.api, repo, limits: this.call.client.limits });

  async pull(need: TypedPermission): Promise<RawPullItem> {
    await this.admitted(need);
    return this.item(need) as Promise<RawPullItem>;
  }

  /** The issue or pull request that a need names by its number. */
  async item(need: TypedPermission): Promise<RawItem | RawPullItem> {
    const { issue, pr } = need;
    const repo = repoOfNeed(need);
    // `gh pr` never acts on an issue, but `gh issue` does act on a pull request.
    if (pr) {
      return this.get<RawPullItem>(route`/repos/${repo}/pulls/${pr}`, "number").catch(
        missing(`${repo.fullName} has no pull request #${pr}. For an issue, use gh issue.`),
      );
    }
    const found = await this.get<RawItem>(route`/repos/${repo}/issues/${issue as string}`, "number");
    if (found.pull_request) throw invalidInput(`${repo.fullName}#${issue} is a pull request. Use gh pr.`);
    return found;
  }

  /** The number of the open pull request whose head is `branch` or `owner:branch`, or else of the only one. */
  async pullOfBranch(need: TypedPermission, head: string): Promise<number> {
    await this.checkFence(need);
    const repo = repoOfNeed(need);
    const query = { head: head.includes(":") ? head : `${repo.owner}:${head}`, state: "all", per_page: 100 };
    const listed = await this.api.get<RawPullItem[]>(route`/repos/${repo}/pulls`, {
      query,
      shape: ["number"],
    });
    // GitHub ignores a filter that it cannot read.
    const all = listed.filter(
      ({ head: { ref, repo: from } }) =>
        ref === head.split(":").at(-1) &&
        sameName(from?.full_name.split("/")[0] ?? "", query.head.split(":")[0] ?? ""),
    );
    const open = all.filter(({ state }) => state === "open");
    const [only, another] = open.length > 0 ? open : all;
    if (only && !another) return only.number;
    await refuseDenied(this.call, [need]);
    if (only) throw invalidInput(`several pull requests have the branch ${quoted(head)}. Give a number.`);
    throw new GitHubError(
      "not_found",
      `${repo.fullName} has no pull request for the branch ${quoted(head)}.`,
    );
  }

  /** Whether the release that a need names is unpublished. */
  async isDraft(need: TypedPermission): Promise<boolean> {
    // GitHub finds only a published release by its tag. gh looks there first too, and then among the drafts.
    const path = route`/repos/${await this.admitted(need)}/releases/tags/${need.release as string}`;
    return (await this.get(path, "id").catch(undefinedOn("not_found"))) === undefined;
  }

  /** The repository that this one is a fork of. */
  async parent(need: TypedPermission): Promise<Repo | undefined> {
    const { parent } = await this.get<RepoAnswer>(route`/repos/${await this.admitted(need)}`, "full_name");
    return parent && parseRepo(parent.full_name);
  }

  private async confirmResource(repo: Repo, need: TypedPermission): Promise<void> {
    const { action, issue, pr, path, ref } = need;
    if ((pr ?? issue ?? "*") !== "*") await this.item(need);
    if (action === "workflow.dispatch") {
      const file = WORKFLOWS_FOLDER + path;
      await this.api
        .get(route`/repos/${repo}/contents/${segments(file)}`, { query: { ref }, shape: "type" })
        .catch(missing(`${repo.fullName} has no ${file} at ${ref}.`));
      const { default_branch: branch } = await this.get<RepoAnswer>(route`/repos/${repo}`, "full_name");
      if (branch && branch !== ref) await requireOnDefaultBranch(this.sourceOf(repo), path as string, branch);
    }
  }

  /** Checks that each need names what it seems to, and tells what the command would read and what deserves a warning. */
  async confirm(needs: readonly TypedPermission[]): Promise<{ reads: Reads; warnings: string[] }> {
    const reads: Reads = new Map();
    const warnings = await Promise.all(
      needs.map(async (need) => {
        const repo = parseRepo(repoKey(need));
        const found = repo && (await this.get<RepoAnswer>(route`/repos/${repo}`, "full_name"));
        if (repo) await this.confirmResource(repo, need);
        if (isRead(need)) noteRead(reads, need, found?.private);
        return need.branch && need.branch === found?.default_branch
          ? `It changes ${need.branch}, the default branch.`
          : [];
      }),
    );
    return { reads, warnings: warnings.flat() };
  }
}

function missing(message: string): (error: unknown) => never {
  return (error) => {
    throw hasCode(error, "not_found") ? reword(error, message) : error;
  };
}
