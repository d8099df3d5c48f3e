import type { Host } from "../core/api.js";
import { quoted } from "../core/errors.js";
import { isFullSha, sameName, tidyRepo } from "../core/names.js";

/** What a URL or an `owner/name#7` points at. */
export interface Reference {
  repo: string;
  /** An issue or pull request. */
  item?: number;
  isPull?: boolean;
  run?: number;
  job?: number;
  /** What follows `blob/`, `tree/`, `commit/` or `releases/tag/`: a ref, and perhaps a path. */
  refAndPath?: string;
}

const MAX_LENGTH = 5000;

function fromSegments([owner, name, ...rest]: string[]): Reference | undefined {
  if (!owner || !name) return undefined;
  const repo = tidyRepo(`${owner}/${name}`);
  const tail = rest.join("/");
  const [, kind, item] = /^(issues|pulls?)\/(\d+)(?:\/|$)/.exec(tail) ?? [];
  if (item) return { repo, item: Number(item), isPull: kind !== "issues" };
  const [, run, job] =
    /^actions\/runs\/(\d+)(?:\/attempts\/\d+)?(?:\/jobs?\/(\d+))?(?:\/|$)/.exec(tail) ?? [];
  if (run) return { repo, run: Number(run), job: job ? Number(job) : undefined };
  return { repo, refAndPath: /^(?:blob|tree|commit|releases\/tag)\/(.+)$/s.exec(tail)?.[1] };
}

/** Reads a reference. Gives a problem as a string, and undefined for text that is no reference at all. */
export function parseReference(text: string, host: Host): Reference | string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const [, repo, item] = /^([\w-]+\/[\w.-]+) ?#(\d+)$/.exec(text) ?? [];
  if (repo) return { repo, item: Number(item) };

  const web = new URL(host.webUrl);
  const isBare = text
    .replace(/^www\./i, "")
    .toLowerCase()
    .startsWith(`${web.host}/`);
  const address = isBare ? `https://${text}` : text.replace(/^git@([^:/]+):/, "https://$1/");
  if (!/^https?:\/\//i.test(address)) return undefined;
  try {
    const url = new URL(address);
    const api = `${host.restUrl}/repos/`;
    const isApi = url.href.startsWith(api);
    if (!isApi && url.host.replace(/^www\./, "") !== web.host) {
      return `${quoted(text)} is not on ${web.host}, the only host that can be reached`;
    }
    const path = isApi ? url.pathname.slice(new URL(api).pathname.length) : url.pathname.slice(1);
    return (
      fromSegments(path.replace(/\/$/, "").split("/").map(decodeURIComponent)) ??
      `${quoted(text)} names no repository`
    );
  } catch {
    return `${quoted(text)} is not a valid URL`;
  }
}

/** A branch can hold slashes, so a file's URL splits surely only with a SHA, a known ref or a single slash. */
function splitRefAndPath(refAndPath: string, knownRef: unknown): [ref: string, path: string] | undefined {
  const [first = "", ...rest] = refAndPath.split("/");
  if (typeof knownRef === "string" && refAndPath.startsWith(`${knownRef}/`)) {
    return [knownRef, refAndPath.slice(knownRef.length + 1)];
  }
  return rest.length === 1 || (rest.length > 1 && isFullSha(first)) ? [first, rest.join("/")] : undefined;
}

const ITEM_KEYS = ["number", "pr", "issue_number", "pull_number"];
const REFERENCE_KEYS = ["repo", ...ITEM_KEYS, "run", "job", "ref", "tag", "path", "paths"];

type Input = Record<string, unknown>;

/** Spreads URLs, `owner/name#7` and a separate `owner` over the fields that they stand for. */
export function resolveReferences(
  input: Input,
  keys: readonly string[],
  host: Host,
  problems: string[],
): void {
  const set = (key: string, value: string | number | undefined): void => {
    if (value === undefined) return;
    const given = input[key];
    const isEqual = key === "repo" ? sameName(String(given), String(value)) : given === value;
    if (given === undefined) input[key] = value;
    else if (!isEqual)
      problems.push(`${key}: given as both ${quoted(String(given))} and ${quoted(String(value))}`);
  };

  /** Gives the value of `key` itself, and sets the other fields that its reference implies. */
  const resolve = (key: string, text: unknown): unknown => {
    const reference = typeof text === "string" ? parseReference(text, host) : undefined;
    if (reference === undefined) return key === "repo" && typeof text === "string" ? tidyRepo(text) : text;
    if (typeof reference === "string") return void problems.push(`${key}: ${reference}`);
    if (key === "repo" || key === "url") {
      const itemKey = ITEM_KEYS.find(
        (name) => keys.includes(name) && (name !== "pr" || reference.isPull !== false),
      );
      if (itemKey) set(itemKey, reference.item);
      for (const name of ["run", "job"] as const) if (keys.includes(name)) set(name, reference[name]);
      return reference.repo;
    }
    set("repo", reference.repo);
    let value: unknown = key === "run" || key === "job" ? reference[key] : reference.item;
    if (key === "ref" || key === "tag") value = reference.refAndPath;
    if (key === "path" || key === "paths") {
      const [ref, path] = splitRefAndPath(reference.refAndPath ?? "", input.ref) ?? [];
      set("ref", ref);
      value = path;
    }
    if (value === undefined)
      problems.push(`${key}: cannot be told from ${quoted(String(text))}; give its parts separately`);
    return value;
  };

  if (input.repo !== undefined) input.repo = resolve("repo", input.repo);
  joinOwner(input, keys, problems);
  for (const key of REFERENCE_KEYS.slice(1).filter((name) => input[name] !== undefined)) {
    const value = input[key];
    input[key] = Array.isArray(value) ? value.map((one) => resolve(key, one)) : resolve(key, value);
  }
  if (typeof input.url === "string" && parseReference(input.url, host) !== undefined) {
    set("repo", resolve("url", input.url) as string | undefined);
    delete input.url;
  }
  joinOwner(input, keys, problems);
}

/** Leaves `owner` only where there is no `repo` for it to be a part of. */
function joinOwner(input: Input, keys: readonly string[], problems: string[]): void {
  const { owner, repo } = input;
  if (typeof owner !== "string" || typeof repo !== "string" || !keys.includes("repo")) return;
  if (!repo.includes("/")) input.repo = `${owner}/${repo}`;
  else if (!sameName(repo.split("/", 1)[0] ?? "", owner)) {
    problems.push(`owner: ${quoted(owner)} is not the owner of ${quoted(repo)}`);
  }
  delete input.owner;
}
