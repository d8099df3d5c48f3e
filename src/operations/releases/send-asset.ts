import { GitHubError, hasCode, quoted } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { Upload } from "../../core/upload.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext, Source } from "../../define/operation.js";
import { fromBase64 } from "../common/blob.js";
import { findInPages, scan } from "../common/scan.js";
import { isAlreadyThere, isUploaded, type RawAsset } from "./release.js";
import type { UploadedAsset } from "./types.js";

export interface AssetPayload {
  release: number;
  tag: string;
  /** An approval for a draft lapses when that is published. */
  isDraft: boolean;
  uploadUrl: string;
  name: string;
  label?: string;
  base64: string;
  size: number;
  /** As GitHub spells it: `sha256:` and hex digits. */
  digest: string;
}

/** A release's own answer can leave out an upload that broke off, which still holds the name. */
function findAsset(source: Source, release: number, name: string): Promise<RawAsset | undefined> {
  const path = route`/repos/${source.repo}/releases/${release}/assets`;
  return findInPages(scan<RawAsset>(source, "assets", path, { shape: ["id"] }), async (page) =>
    page.find((asset) => sameName(asset.name, name)),
  );
}

export function refuseOtherFile(existing: RawAsset | undefined, name: string, digest: string): void {
  if (!existing || !isUploaded(existing) || existing.digest === digest) return;
  throw new GitHubError(
    "conflict",
    `The release already has a file ${quoted(name)}. Choose another name, or ask the user to delete that one.`,
  );
}

async function removeRemnant(context: SendContext, payload: AssetPayload, { id }: RawAsset): Promise<void> {
  await sendOrFind(
    context,
    () => context.api.write("DELETE", route`/repos/${context.repo}/releases/assets/${id}`),
    async () => (await findAsset(context, payload.release, payload.name))?.id !== id || undefined,
  ).catch((error: unknown) => {
    if (!hasCode(error, "not_found")) throw error;
  });
  // Nothing that anyone could download is gone, so a failure of the upload still leaves it safe to repeat.
  context.leftNoEffect();
}

async function findUpload(context: SendContext, payload: AssetPayload): Promise<RawAsset | undefined> {
  const asset = await findAsset(context, payload.release, payload.name);
  if (!asset || !isUploaded(asset)) return undefined;
  // Enterprise Server may give no digest.
  if (asset.size === payload.size && (asset.digest ?? payload.digest) === payload.digest) return asset;
  throw new GitHubError("conflict", "Another file of that name was uploaded meanwhile.");
}

interface Delivery extends Pick<UploadedAsset, "changed" | "relabelled"> {
  asset: RawAsset;
}

/** The file is there already, so only its label may be left to change. */
async function relabel(context: SendContext, payload: AssetPayload, existing: RawAsset): Promise<Delivery> {
  const { release, name, label } = payload;
  const isLabelled = (asset: RawAsset): boolean => label === undefined || label === (asset.label ?? "");
  if (isLabelled(existing)) return { asset: existing, changed: false };
  const path = route`/repos/${context.repo}/releases/assets/${existing.id}`;
  const body = { name: existing.name, label };
  const asset = await sendOrFind(
    context,
    () => context.api.write<RawAsset>("PATCH", path, body, { shape: "browser_download_url" }),
    async () => {
      const now = await findAsset(context, release, name);
      return now && isLabelled(now) ? now : undefined;
    },
  );
  return { asset, changed: true, relabelled: true };
}

async function deliver(
  context: SendContext,
  payload: AssetPayload,
  existing: RawAsset | undefined,
): Promise<Delivery> {
  if (existing && isUploaded(existing)) return relabel(context, payload, existing);
  const { release, uploadUrl: offeredUrl, name, label } = payload;
  if (existing) await removeRemnant(context, payload, existing);
  const details = { offeredUrl, contentType: "application/octet-stream", query: { name, label } };
  const file = new Upload(fromBase64(payload.base64), details);
  const path = route`/repos/${context.repo}/releases/${release}/assets`;
  const asset = await sendOrFind(
    context,
    () => context.api.write<RawAsset>("POST", path, file, { shape: "browser_download_url" }),
    () => findUpload(context, payload),
  );
  return { asset, changed: true };
}

/** @param existing What the release showed under this name: the same file, or what is left of a broken upload. */
export async function sendAsset(
  context: SendContext,
  payload: AssetPayload,
  existing: RawAsset | undefined,
): Promise<Delivery> {
  try {
    return await deliver(context, payload, existing);
  } catch (error) {
    if (!isAlreadyThere(error)) throw error;
    const holder = await findAsset(context, payload.release, payload.name);
    if (!holder) throw error;
    refuseOtherFile(holder, payload.name, payload.digest);
    return deliver(context, payload, holder);
  }
}
