import { hasCode, reword, undefinedOn } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import type { RawCheckRun, RawStatus } from "./raw.js";
import type { ReportedCheck } from "./types.js";

export interface CheckReport {
  sha: string;
  name: string;
  conclusion: ReportedCheck["conclusion"];
  title?: string;
  summary?: string;
  url?: string;
  annotations: { path: string; line: number; message: string; level?: "notice" | "warning" | "failure" }[];
}

type OwnCheckRun = RawCheckRun & { external_id?: string | null };

/** Starts the `external_id` of the check runs that this library makes. */
const MARK = "hubkeep:";
const MAX_DESCRIPTION_CHARACTERS = 140;

async function listCheckRuns({ api, repo }: SendContext, { sha, name }: CheckReport): Promise<OwnCheckRun[]> {
  const query = { check_name: name, filter: "all", per_page: 100 };
  const path = route`/repos/${repo}/commits/${sha}/check-runs`;
  return (await api.get<{ check_runs: OwnCheckRun[] }>(path, { query, shape: { check_runs: ["id"] } }))
    .check_runs;
}

function checkRunOf({ name, conclusion, title, summary, url, annotations }: CheckReport): object {
  const output = {
    title: title ?? name,
    summary: summary ?? title ?? "",
    annotations: annotations.map(({ path, line, message, level }) => ({
      path,
      start_line: line,
      end_line: line,
      message,
      annotation_level: level ?? (conclusion === "failure" ? "failure" : "warning"),
    })),
  };
  return {
    name,
    details_url: url,
    ...(conclusion === "pending" ? { status: "in_progress" } : { status: "completed", conclusion }),
    ...((title || summary || annotations.length > 0) && { output }),
  };
}

/** Undefined if the token may not make check runs. */
async function sendCheckRun(context: SendContext, report: CheckReport): Promise<OwnCheckRun | undefined> {
  const { api, repo } = context;
  // Only an App makes check runs, and its token has no user.
  const [user, earlier] = await Promise.all([
    api.get(route`/user`, { shape: "login" }).catch(undefinedOn("forbidden")),
    listCheckRuns(context, report).catch(undefinedOn("forbidden")),
  ]);
  if (user || !earlier) return undefined;
  // A check run that was reported as pending is completed. Beside a new one it would stay pending for ever.
  const open = earlier.find(
    ({ status, external_id }) => status !== "completed" && external_id?.startsWith(MARK),
  );
  const body = { ...checkRunOf(report), external_id: MARK + crypto.randomUUID() };
  const send = (write: () => Promise<OwnCheckRun>): Promise<OwnCheckRun | undefined> =>
    sendOrFind(context, write, async () =>
      (await listCheckRuns(context, report)).find(({ external_id }) => external_id === body.external_id),
    ).catch(undefinedOn("forbidden"));
  const options = { shape: "head_sha" };
  // GitHub lets only the App that made a check run change it.
  return (
    (open &&
      (await send(() => api.write("PATCH", route`/repos/${repo}/check-runs/${open.id}`, body, options)))) ??
    send(() =>
      api.write("POST", route`/repos/${repo}/check-runs`, { ...body, head_sha: report.sha }, options),
    )
  );
}

/** GitHub refuses a longer description, and one with a character of four bytes, as most emoji are. */
function toDescription(text: string): string {
  const plain = text
    .replace(/[\u{10000}-\u{10FFFF}]/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return plain.length > MAX_DESCRIPTION_CHARACTERS
    ? `${plain.slice(0, MAX_DESCRIPTION_CHARACTERS - 1)}…`
    : plain;
}

/** Gives the fields that a status could not hold whole. */
async function sendStatus(context: SendContext, report: CheckReport): Promise<string[]> {
  const { api, repo } = context;
  const { sha, name, conclusion, title, summary, url, annotations } = report;
  const description = toDescription(title ?? summary ?? "");
  const state = conclusion === "neutral" ? "success" : conclusion;
  const body = { context: name, state, description, target_url: url };
  await sendOrFind(
    context,
    () => api.write("POST", route`/repos/${repo}/statuses/${sha}`, body, { shape: "context" }),
    async () => {
      const path = route`/repos/${repo}/commits/${sha}/statuses`;
      const newestFirst = await api.get<RawStatus[]>(path, { query: { per_page: 100 }, shape: ["context"] });
      // Only the latest of a name counts, so an equal one is as good as ours.
      const latest = newestFirst.find(({ context }) => sameName(context, name));
      const isEqual =
        latest?.state === state &&
        (latest.description ?? "") === description &&
        latest.target_url === (url ?? null);
      return isEqual || undefined;
    },
  ).catch((error: unknown) => {
    if (!hasCode(error, "forbidden")) throw error;
    const ways =
      "A check run takes a GitHub App with Checks: write, and a status takes Commit statuses: write.";
    throw reword(error, `${error.message} ${ways}`);
  });
  const texts = Object.entries({ title, summary }).filter(([, text]) => text && text.trim() !== description);
  return [...texts.map(([field]) => field), ...(annotations.length > 0 ? ["annotations"] : [])];
}

/** Makes a check run where the token can, and else a status. */
export async function sendReport(report: CheckReport, context: SendContext): Promise<ReportedCheck> {
  const { sha, name, conclusion } = report;
  const checkRun = await sendCheckRun(context, report);
  const dropped = checkRun ? [] : await sendStatus(context, report);
  const url = checkRun?.html_url ?? context.api.host.webUrl + route`/${context.repo}/commit/${sha}`;
  return { kind: checkRun ? "check-run" : "status", sha, name, conclusion, dropped, url };
}
