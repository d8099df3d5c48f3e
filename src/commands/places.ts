import type { Host } from "../core/api.js";
import { quoted } from "../core/errors.js";
import { isRefName, parseRepo, type Repo, sameName } from "../core/names.js";
import { withoutPasswords } from "./checkout.js";
import type { Arguments } from "./flags.js";
import { unsupported } from "./refusal.js";
import type { Setting } from "./types.js";

// Reads the repositories, items and refs that a command line names.

/** Stricter than any URL parser, so that git, gh and we cannot disagree on the host or the path. */
const ADDRESS = /^(https?:\/\/)(?:[\w.~%:+-]+@)?([\w.:[\]-]+)\/([\w-]+\/[\w.-]+)(\/.*)?$/s;

export function hostnameOf(host: Host): string {
  return new URL(host.webUrl).host;
}

function readAddress(url: string, host: Host, rest: RegExp): { repo: Repo; rest: RegExpExecArray } {
  const [, scheme, hostname, fullName = "", path = ""] = ADDRESS.exec(url) ?? [];
  const repo = parseRepo(fullName.replace(/\.git$/, ""));
  const matched = rest.exec(path);
  if (repo && matched && sameName(`${scheme}${hostname}`, host.webUrl)) return { repo, rest: matched };
  throw unsupported(
    `The address ${quoted(withoutPasswords(url))}`,
    `Only ${host.webUrl}/owner/name can be reached: no SSH, local path or other host.`,
  );
}

export function repoAtUrl(url: string, host: Host): Repo {
  return readAddress(url, host, /^\/?$/).repo;
}

/** gh asks its default host for a repository that is named without one, and for every search. */
export function checkDefaultHost({ env, host }: Setting): void {
  const chosen = env.GH_HOST || "github.com";
  if (sameName(chosen, hostnameOf(host))) return;
  throw unsupported(
    `Reaching ${quoted(chosen)}, gh's default host,`,
    `Name the repository as ${hostnameOf(host)}/owner/name, or have GH_HOST set to that host.`,
  );
}

/** `owner/name`, `host/owner/name` or a URL. */
export function repoNamed(name: string, setting: Setting): Repo {
  if (/[:@]/.test(name) && !name.startsWith(`${hostnameOf(setting.host)}/`))
    return repoAtUrl(name, setting.host);
  const [first = "", ...rest] = name.split("/");
  const hasHost = rest.length === 2 && sameName(first, hostnameOf(setting.host));
  const repo = parseRepo(hasHost ? rest.join("/") : name);
  if (!repo)
    throw unsupported(`The repository ${quoted(name)}`, `Name one on ${setting.host.webUrl} as owner/name.`);
  if (!hasHost) checkDefaultHost(setting);
  return repo;
}

/** The repository of `-R`. Without it gh would choose by GH_REPO or by the remotes, which the line does not show. */
export function repoOf(given: Arguments, setting: Setting): Repo {
  const name = given.last("repo");
  if (name === undefined) throw unsupported("gh without -R", "Add -R owner/name.");
  return repoNamed(name, setting);
}

export interface Item {
  repo: Repo;
  /** `"*"` when a branch names the pull request, since only GitHub knows which one that is. */
  number: number | "*";
}

const ITEM_PATHS = {
  issue: /^\/issues\/0*([1-9]\d{0,9})(?:[/?#].*)?$/,
  pr: /^\/pull\/0*([1-9]\d{0,9})(?:[/?#].*)?$/,
};

/** A URL names its own repository, whatever `-R` says. */
export function itemOf(kind: "issue" | "pr", selector: string, given: Arguments, setting: Setting): Item {
  if (/^https?:|:\//i.test(selector)) {
    const { repo, rest } = readAddress(selector, setting.host, ITEM_PATHS[kind]);
    return { repo, number: Number(rest[1]) };
  }
  const repo = repoOf(given, setting);
  const digits = /^#?0*([1-9]\d{0,9})$/.exec(selector)?.[1];
  if (digits) return { repo, number: Number(digits) };
  // gh takes "+7" for a number.
  if (kind === "pr" && !/^#?[+-]?\d*$/.test(selector)) return { repo, number: "*" };
  throw unsupported(`The selector ${quoted(selector)}`, "Give a number or a URL.");
}

/** A branch or tag, checked so that it is no pattern and cannot steer one of gh's addresses. */
export function refNamed(name: string): string {
  if (isRefName(name) && !/[%#]|^refs\//.test(name)) return name;
  throw unsupported(`The name ${quoted(name)}`, "Give a plain branch or tag name.");
}
