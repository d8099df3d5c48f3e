import { GitHubError, hasCode, invalidInput } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { distinctBy } from "../../core/values.js";
import type { Context, Target } from "../../define/operation.js";
import type { TypedPermission } from "../../permissions/language.js";
import { needs } from "../../permissions/needs.js";
import type { PreviewPart } from "../../render/preview.js";
import { queryRepository } from "../common/graphql.js";
import { type Address, addressIn, shortAddress } from "../items/address.js";
import { type RawItem, readItem } from "../items/item.js";
import { type Outline, queryOutline } from "../items/outline.js";
import { type IssueName, NONE, NOT_AN_ISSUE } from "./link-fields.js";
import type { LinkChange, OtherIssue } from "./send-links.js";

interface LinkInput {
  number?: number;
  parent?: IssueName;
  blockedBy?: IssueName[];
  removeBlockedBy?: IssueName[];
  duplicateOf?: IssueName;
}

interface Found {
  issue: OtherIssue;
  nodeId: string;
  address: Address;
  /** For a preview: with its title, if that may be read. */
  shown: string;
}

/** A link changes the issues at both of its ends, so each needs the permission. */
function toLink({ repo, number }: Address): TypedPermission {
  return needs.issue("update", repo, number, ["edit"]);
}

function toRead({ repo, number }: Address): TypedPermission {
  return needs.issue("read", repo, number);
}

/** The needs for the issues that an input names in other repositories. The plan names those in its own. */
export function permissionsElsewhere(input: LinkInput, target: Target): TypedPermission[] {
  const { parent, blockedBy = [], removeBlockedBy = [], duplicateOf } = input;
  const elsewhere = (...names: (IssueName | undefined)[]): Address[] =>
    names
      .flatMap((name) => addressIn(String(name)) ?? [])
      .filter(({ repo }) => !sameName(repo.fullName, target.repo.fullName));
  return [
    ...elsewhere(parent, ...blockedBy, ...removeBlockedBy).map(toLink),
    ...elsewhere(duplicateOf).map(toRead),
  ];
}

/** The caller did not name the present parent, so a refusal must not either. */
function checkPresentParent(context: Context, parent: Address): void {
  const isHere = sameName(parent.repo.fullName, context.repo.fullName);
  if (isHere ? !context.isPartlyHidden(toRead(parent)) : context.admit(toRead(parent))) return;
  const reason =
    "It has a parent that the policy does not show, and so that cannot be changed. Tell the user.";
  throw new GitHubError("permission_denied", reason, { permissions: [], grantable: false });
}

async function findOther(context: Context, field: string, given: IssueName, own?: number): Promise<Found> {
  const here = context.repo.fullName;
  const address = addressIn(String(given).replace(/^#?(\d+)$/, `${here}#$1`), context.api.host);
  if (!address) throw invalidInput(`${field}: ${NOT_AN_ISSUE}`);
  const { repo, number } = address;
  const isHere = sameName(repo.fullName, here);
  if (isHere && number === own) throw invalidInput(`${field}: an issue cannot be linked to itself`);
  const mayShow = context.admit(toRead(address));

  const name = shortAddress(repo.fullName, number, here);
  const there = { ...context, repo };
  const raw: Outline & Pick<RawItem, "pull_request"> =
    (await queryOutline(there, "issue", number)) ??
    (await readItem(there, number).catch((error: unknown) => {
      // With its `movedTo`, the error would be taken to mean that the call's own issue has moved.
      throw hasCode(error, "moved") ? new GitHubError("moved", `${field}: ${error.message}`) : error;
    }));
  if (raw.pull_request)
    throw invalidInput(`${field}: ${name} is a pull request, and only issues can be linked`);
  return {
    address,
    nodeId: raw.node_id,
    issue: { repo: repo.fullName, number, id: raw.id },
    shown: mayShow ? `${name} ${raw.title}` : name,
  };
}

/** An Enterprise Server that lacks a kind of link says only 404, by when an issue may have been opened for nothing. */
async function checkSupport({ api }: Context, { repo, number }: Address, isParent: boolean): Promise<void> {
  if (api.host.kind !== "enterprise-server") return;
  const path = isParent
    ? route`/repos/${repo}/issues/${number}/sub_issues`
    : route`/repos/${repo}/issues/${number}/dependencies/blocked_by`;
  await api.get(path, { query: { per_page: 1 }, shape: ["id"] }).catch((error: unknown) => {
    if (!hasCode(error, "not_found")) throw error;
    const feature = isParent ? "sub-issues" : "blockers between issues";
    throw new GitHubError(
      "unsupported",
      `This Enterprise Server has no ${feature}. Mention the issue in the description or a comment instead.`,
    );
  });
}

type Planned = Found & { change: LinkChange["change"] };

async function planParent(
  context: Context,
  { parent, number }: LinkInput,
  reading?: Promise<Outline & Pick<RawItem, "parent_issue_url">>,
): Promise<Planned[]> {
  if (parent === undefined) return [];
  const [wanted, child] = await Promise.all([
    parent === NONE ? undefined : findOther(context, "parent", parent, number),
    reading,
  ]);
  if (wanted && !sameName(wanted.address.repo.owner, context.repo.owner))
    throw invalidInput(`parent: GitHub allows only an issue in a repository of ${context.repo.owner}`);
  const url = child?.parent_issue_url;
  const now = url ? addressIn(url, context.api.host) : undefined;
  if (now) checkPresentParent(context, now);
  const present = url ? await findOther(context, "parent", url) : undefined;
  if (!wanted) return present ? [{ ...present, change: "removeParent" }] : [];
  if (present?.issue.id === wanted.issue.id) return [{ ...wanted, change: "keepParent" }];
  return present
    ? [
        { ...present, change: "leaveParent" },
        { ...wanted, change: "replaceParent" },
      ]
    : [{ ...wanted, change: "addParent" }];
}

const PREVIEW_LABELS: Record<LinkChange["change"], string> = {
  addParent: "Parent",
  keepParent: "Parent stays",
  replaceParent: "New parent",
  leaveParent: "Leaves its parent",
  removeParent: "Leaves its parent",
  addBlocker: "Blocked by",
  removeBlocker: "No longer blocked by",
};

/**
 * Plans the links to other issues.
 * @param reading The issue itself, unless it is yet to be opened.
 */
export async function planLinks(
  context: Context,
  input: LinkInput,
  reading?: Promise<Outline & Pick<RawItem, "parent_issue_url">>,
): Promise<{ links?: LinkChange[]; preview: PreviewPart[]; permissions: TypedPermission[] }> {
  const blocking = (
    field: "blockedBy" | "removeBlockedBy",
    change: LinkChange["change"],
  ): Promise<Planned>[] =>
    (input[field] ?? []).map(async (given) => ({
      ...(await findOther(context, field, given, input.number)),
      change,
    }));
  const [parents, ...blockers] = await Promise.all([
    planParent(context, input, reading),
    ...blocking("removeBlockedBy", "removeBlocker"),
    ...blocking("blockedBy", "addBlocker"),
  ]);
  const distinct = distinctBy(blockers, (one) => one.issue.id);
  if (
    blockers.some((one) =>
      distinct.some(({ issue, change }) => issue.id === one.issue.id && change !== one.change),
    )
  )
    throw invalidInput("blockedBy: an issue is also in removeBlockedBy");
  await Promise.all(
    [parents, distinct].map(([first]) => first && checkSupport(context, first.address, first === parents[0])),
  );

  const all = [...parents, ...distinct];
  return {
    links: all.length > 0 ? all.map(({ change, issue }) => ({ change, ...issue })) : undefined,
    preview: all.map(({ change, shown }) => ({ label: PREVIEW_LABELS[change], value: shown })),
    permissions: all.map(({ address }) => toLink(address)),
  };
}

/** The issue that this one duplicates. As in a mention, nothing of that one changes, so it need only be readable. */
export async function planDuplicate(
  context: Context,
  given: IssueName,
  number: number,
  reading: Promise<Outline>,
): Promise<{ id: number; nodeId: string; shown: string; permission: TypedPermission }> {
  const [{ issue, nodeId, address, shown }, { state, state_reason: reason }] = await Promise.all([
    findOther(context, "duplicateOf", given, number),
    reading,
  ]);
  const isMarked = async (): Promise<boolean> => {
    const answer = await queryRepository<{ issue: { duplicateOf: { fullDatabaseId: string } | null } }>(
      context,
      {
        fields: "issue(number:$number){duplicateOf{fullDatabaseId}}",
        variables: { number: ["Int!", number] },
      },
    );
    return answer.issue.duplicateOf?.fullDatabaseId === String(issue.id);
  };
  if (state === "closed" && !(reason === "duplicate" && (await isMarked())))
    throw new GitHubError(
      "conflict",
      `#${number} is closed, and GitHub marks a duplicate only on closing. Reopen it first.`,
    );
  return { id: issue.id, nodeId, shown, permission: toRead(address) };
}
