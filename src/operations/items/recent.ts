import type { Repo } from "../../core/names.js";
import type { Context } from "../../define/operation.js";

/** For `noteRecent`: these numbers are issues', and these labels exist. */
export function factsAbout(repo: Repo, issues: readonly number[], labels: readonly string[] = []): string[] {
  const facts = [...issues.map((number) => `issue ${number}`), ...labels.map((name) => `label ${name}`)];
  return facts.map((fact) => `${repo.fullName} ${fact}`.toLowerCase());
}

/** Whether a plan can do without reading the issue and the repository's labels. */
export function wasJustRead(context: Context, number: number, labels?: readonly string[]): boolean {
  return context.areRecent?.(factsAbout(context.repo, [number], labels)) ?? false;
}
