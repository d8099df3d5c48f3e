import { lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { createGitHub, GitHubError, type GitHubOptions } from "hubkeep";
import { OPTIONS, textOf } from "./arguments.js";
import { UsageError } from "./exit.js";
import { configFolder, environment } from "./folders.js";
import { nearest, quote } from "./names.js";
import { isObject, readJson } from "./read-json.js";
import { readText } from "./read-text.js";
import type { Arguments, Io } from "./types.js";

/** The options of `createGitHub` that JSON can spell. */
export const CONFIG_KEYS = ["token", "baseUrl", "defaultRepo", "policy", "limits", "conversationId"] as const;

interface Config {
  options: Pick<GitHubOptions, (typeof CONFIG_KEYS)[number]>;
  /** The file, if a flag or a variable named it. */
  named?: string;
}

function checked(value: unknown, path: string): Config["options"] {
  if (!isObject(value)) throw new UsageError(`${path} must hold one JSON object, such as {"policy": {}}.`);
  const { $schema: _schema, ...options } = value;
  const unknown = Object.keys(options).find((key) => !CONFIG_KEYS.some((known) => known === key));
  if (unknown !== undefined) {
    const near = nearest(unknown, CONFIG_KEYS);
    const advice = near ? `Did you mean ${quote(near)}?` : `The keys are ${CONFIG_KEYS.join(", ")}.`;
    throw new UsageError(`${path}: unknown key ${quote(unknown)}. ${advice}`);
  }
  try {
    // It does no I/O. With a token of its own it also ignores the environment, so any fault is the file's.
    createGitHub({ token: "unused", ...options });
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    throw new UsageError(error.message.replace(/^(?:Invalid input:)?/, () => `${path}:`));
  }
  return options;
}

/** Reads the configuration file. The working folder is never searched for one. */
export async function readConfig(args: Arguments, io: Io): Promise<Config> {
  const given = textOf(args, OPTIONS.config) ?? environment("HUBKEEP_CONFIG");
  const named = given && resolve(io.cwd, given);
  const path = named ?? join(configFolder(), "config.json");
  // Only a file that is not there is passed over. One that cannot be read, or a broken link, may hold a `deny`.
  if (!named && !isPresent(path)) return { options: {} };
  const text = await readText(path, "The configuration file", io);
  return { options: checked(await readJson(text, path), path), named };
}

function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return true;
  }
}
