import * as z from "zod";
import type { OctokitLike } from "../core/api.js";
import { invalidInput, messageOf, quoted } from "../core/errors.js";
import { lazy } from "../core/lazy.js";
import { DEFAULT_LIMITS, MIN_OUTPUT_CHARS } from "../core/limits.js";
import { isOwner, isRepoPath, parseRepo, type Repo, tidyRepo } from "../core/names.js";
import { hasWindowsSeparator, patternProblem, USE_SLASHES, withoutMarks } from "../core/path-patterns.js";
import { parseOrRefuse, word } from "../core/problems.js";
import type { Fence, Place } from "../permissions/fence.js";
import {
  type OwnAction,
  type Permission,
  parseAmong,
  parsePermission,
  STOP_ADVICE,
} from "../permissions/language.js";
import type { Policy } from "../permissions/policy.js";
import type { Settings } from "../pipeline/call.js";
import type { GitHubOptions } from "./types.js";

type CheckedOptions = Settings & Pick<GitHubOptions, "token" | "baseUrl" | "fetch" | "octokit" | "store">;

/** Applies a parser of ours, whose error becomes one of the problems. */
function parsedBy<Input, Output>(
  schema: z.ZodType<Input>,
  parse: (value: Input) => Output,
): z.ZodType<Output> {
  return schema.transform((value, context) => {
    try {
      return parse(value);
    } catch (error) {
      context.addIssue(
        messageOf(error)
          .replace(/^Invalid input:\s/, "")
          .replace(` ${STOP_ADVICE}`, ""),
      );
      return z.NEVER;
    }
  });
}

function parseDefaultRepo(text: string): Repo {
  const repo = parseRepo(tidyRepo(text));
  if (!repo) throw invalidInput(`must be "owner/name", not ${quoted(text)}`);
  return repo;
}

function parseFenceEntry(text: string): { place: Place; isOutside: boolean } {
  const isOutside = text.trim().startsWith("!");
  const [org = "", repo, ...rest] = tidyRepo(text.replace(/^\s*!/, "")).split("/");
  if (repo === undefined || rest.length > 0) {
    throw invalidInput(`must be "owner/name", "owner/prefix*" or "owner/*", not ${quoted(text)}`);
  }
  const { action: _action, ...place } = parsePermission({ action: "gh.read", org, repo });
  return { place, isOutside };
}

/** With nothing but exclusions, all the rest is inside. An empty list lets nothing in. */
function fenceOf(entries: ReturnType<typeof parseFenceEntry>[] | undefined): Fence {
  const [inside = [], outside = []] = [false, true].map((side) =>
    entries?.filter(({ isOutside }) => isOutside === side).map(({ place }) => place),
  );
  return { inside: inside.length > 0 || entries?.length === 0 ? inside : undefined, outside };
}

function parseTrusted(text: string): string {
  const login = text.trim().replace(/^@/, "").toLowerCase();
  if (isOwner(login.replace(/\[bot\]$/, ""))) return login;
  throw invalidInput(`must be a login such as "octocat" or "renovate[bot]", not ${quoted(text)}`);
}

/** A pattern that can match nothing would protect nothing, and nobody would notice. */
function parseProtectedPath(text: string): string {
  const pattern = text.trim();
  const problem = hasWindowsSeparator(pattern) ? USE_SLASHES : patternProblem(pattern);
  if (problem) throw invalidInput(`${quoted(text)} ${problem}`);
  if (isRepoPath(withoutMarks(pattern))) return pattern;
  throw invalidInput(
    `must be a file, folder or glob from the repository's root, such as "deploy/**", not ${quoted(text)}`,
  );
}

function withMethods<Value>(...names: string[]): z.ZodType<Value> {
  return z.custom<Value>(
    (value) => names.every((name) => typeof (value as Record<string, unknown> | null)?.[name] === "function"),
    `must have the methods ${names.join(", ")}`,
  );
}

function isOctokit(value: unknown): boolean {
  const { auth, request } = (value ?? {}) as Partial<OctokitLike>;
  return typeof auth === "function" && typeof request?.endpoint?.DEFAULTS?.baseUrl === "string";
}

function callable<Value>(): z.ZodType<Value> {
  return z.custom<Value>((value) => typeof value === "function", "must be a function");
}

/** A policy may name the client's own operations, so the schema depends on them. */
const policySchema = (ownActions: readonly OwnAction[]) => {
  const mode = word("allow", "ask", "on-request", "deny");
  const permissions = z.array(
    parsedBy(z.custom<Permission>(), (permission) => parseAmong(ownActions, permission)),
  );
  return z
    .strictObject({
      repos: z.array(parsedBy(z.string(), parseFenceEntry)),
      deny: permissions,
      allow: permissions,
      reads: mode,
      writes: mode,
      protectedPaths: z.array(parsedBy(z.string(), parseProtectedPath)),
      rule: callable<Policy["rule"]>(),
      maxWrites: z.int().min(0),
      secrets: word("block", "allow"),
      outsiders: word("mark", "withhold"),
      trusted: z.array(parsedBy(z.string(), parseTrusted)),
    })
    .partial();
};

const limitsSchema = () => {
  const count = z.int().min(1);
  // A longer delay makes a timer fire at once.
  const milliseconds = z.int().max(2 ** 31 - 1);
  return z
    .strictObject({
      maxPages: count,
      maxOutputChars: z.int().min(MIN_OUTPUT_CHARS),
      timeoutMs: milliseconds.min(1),
      maxWaitMs: milliseconds.min(0),
      writeSpacingMs: milliseconds.min(0),
      maxFileBytes: count,
      maxArchiveBytes: count,
      maxResponseBytes: count,
    })
    .partial();
};

const schemaFor = (
  policy: ReturnType<typeof policySchema> | z.ZodNever,
  limits: ReturnType<typeof limitsSchema> | z.ZodNever,
) =>
  z
    .strictObject({
      token: z.union([z.string(), callable<() => string>()], "must be a string or a function"),
      baseUrl: z.string(),
      fetch: callable<GitHubOptions["fetch"]>(),
      transport: withMethods<GitHubOptions["transport"]>("fetch", "describe"),
      octokit: z.custom<OctokitLike>(isOctokit, "must be an Octokit instance"),
      // `readOwnOperations` has checked it.
      operations: z.unknown(),
      defaultRepo: parsedBy(z.string(), parseDefaultRepo),
      policy,
      approve: callable<GitHubOptions["approve"]>(),
      store: withMethods<GitHubOptions["store"]>("get", "set", "claim", "delete"),
      conversationId: z.string().min(1).max(500),
      onEvent: callable<GitHubOptions["onEvent"]>(),
      tracer: withMethods<GitHubOptions["tracer"]>("startSpan", "startActiveSpan"),
      limits,
    })
    .partial();

const usualSchema = lazy(() => schemaFor(policySchema([]), limitsSchema()));
/** Most of the work of building the schema is for `policy` and `limits`, and `z.lazy` would not put it off. */
const plainSchema = lazy(() => schemaFor(z.never(), z.never()));

function schemaOf(options: GitHubOptions, ownActions: readonly OwnAction[]): ReturnType<typeof schemaFor> {
  if (options?.policy === undefined && options?.limits === undefined) return plainSchema();
  return ownActions.length > 0 ? schemaFor(policySchema(ownActions), limitsSchema()) : usualSchema();
}

export function readOptions(options: GitHubOptions, ownActions: readonly OwnAction[]): CheckedOptions {
  const checked = parseOrRefuse(schemaOf(options, ownActions), options);
  const { policy = {}, limits = {}, operations: _operations, ...rest } = checked;
  const signIn = (["transport", "octokit"] as const).find((key) => rest[key]);
  const clashing = (["token", "baseUrl", "fetch", "octokit"] as const).filter(
    (key) => key !== signIn && rest[key],
  );
  if (signIn && clashing.length > 0)
    throw invalidInput(`${signIn}: it cannot be combined with ${clashing.join(" or ")}`);

  const { repos, deny = [], allow = [], reads = "allow", writes = "ask", secrets = "block" } = policy;
  const chosenLimits = Object.entries(limits).filter(([, value]) => value !== undefined);
  return {
    ...rest,
    rules: {
      fence: fenceOf(repos),
      outsiders: policy.outsiders,
      trusted: policy.trusted,
      deny,
      allow,
      reads,
      writes,
      secrets,
      ownActions,
      maxWrites: policy.maxWrites,
      protectedPaths: policy.protectedPaths ?? [],
      rule: policy.rule,
    },
    limits: { ...DEFAULT_LIMITS, ...Object.fromEntries(chosenLimits) },
  };
}
