import * as z from "zod";
import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { toHex } from "../../core/hash.js";
import { sameName, shortTag } from "../../core/names.js";
import { defineWrite } from "../../define/define.js";
import { countGiven, documented, exact, inRepo, optional, text } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import { MAX_CHARACTERS } from "../commits/changes.js";
import { fromBase64, isExact, toBase64, toBytes, toText } from "../common/blob.js";
import { findOnlyRelease } from "./find.js";
import { type RawRelease, tagName, toAsset } from "./release.js";
import { type AssetPayload, refuseOtherFile, sendAsset } from "./send-asset.js";
import type { UploadedAsset } from "./types.js";

/** As base64, a larger file would not fit the limit on a whole input, `MAX_INPUT_CHARS`. */
const MAX_MEGABYTES = 14;
/** With room for the line breaks that `base64` prints. */
const MAX_BASE64_CHARACTERS = MAX_MEGABYTES * 1_400_000;
/** GitHub would store any other name under a rewritten one. */
const KEPT_NAME = /^[\w+@-]+(?:\.[\w+@-]+)*$/;

function decode(base64: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch {
    throw invalidInput("base64: is not base64");
  }
}

async function findTarget(context: Context, tag: string): Promise<RawRelease> {
  const release = await findOnlyRelease(context, tag, { expectsDraft: true });
  if (release.immutable) {
    throw new GitHubError(
      "conflict",
      `The release ${quoted(tag)} is immutable, so it takes no more files. Upload to a draft, and publish that afterwards.`,
    );
  }
  return release;
}

export const upload = defineWrite({
  description: "Attach a file to a release or draft.",
  brief: "",
  details: `It takes the file's content, up to ${MAX_MEGABYTES} MB, and never a path. It replaces no file: one of that name is a \`conflict\`, unless GitHub's digest shows that it is the same, and then only a new \`label\` is set. What a broken upload left is cleared away.`,
  input: () =>
    z.strictObject({
      ...inRepo(),
      tag: documented(tagName(), "The release's tag."),
      name: documented(
        text(255).regex(
          KEPT_NAME,
          "must be a file name of letters, digits and _+@-, with single dots between",
        ),
        "The file's name.",
      ),
      content: optional(exact(MAX_CHARACTERS), "The file's text."),
      base64: optional(
        ofKind("text", z.string()).max(MAX_BASE64_CHARACTERS, {
          error: `is over the limit of ${MAX_MEGABYTES} MB`,
        }),
        "Its bytes, in place of `content`.",
      ),
      label: optional(text(255), "Shown in place of the name."),
    }),
  presets: ["release"],
  tokenScopes: "Contents: write",
  check: (input, invalid) =>
    countGiven(["content", "base64"], input, invalid) === 1
      ? []
      : ["content, base64: give exactly one of these"],
  permissions: { "gh.update release": { on: ({ tag }) => shortTag(tag), kinds: "planned" } },

  async plan({ name, content = "", base64, label, ...input }, context) {
    const tag = shortTag(input.tag);
    const bytes = base64 === undefined ? toBytes(content) : decode(base64);
    if (bytes.length === 0)
      throw invalidInput(
        `${base64 === undefined ? "content" : "base64"}: is empty, and GitHub takes no empty file`,
      );
    const release = await findTarget(context, tag);
    const digest = `sha256:${toHex(await crypto.subtle.digest("SHA-256", bytes))}`;
    const existing = release.assets?.find((asset) => sameName(asset.name, name));
    refuseOtherFile(existing, name, digest);
    const asText = toText(bytes);
    const isText = !asText.includes("\0") && isExact(asText, bytes);
    const file: AssetPayload = {
      release: release.id,
      tag,
      isDraft: release.draft,
      uploadUrl: release.upload_url,
      name,
      label,
      base64: toBase64(bytes),
      size: bytes.length,
      digest,
    };
    return {
      summary: `Upload ${name} to the ${release.draft ? "draft" : "published"} release ${tag} of ${context.repo.fullName}`,
      preview: [
        { label: "Label", value: label },
        { label: "Size", value: `${bytes.length} bytes` },
        { label: "Digest", value: digest },
        { label: "Content", text: isText ? asText : undefined, language: "text" },
      ],
      permissions: [needs.release("update", context.repo, tag, [release.draft ? "draft" : "publish"])],
      warnings: release.draft ? [] : ["Whoever can see the repository can download it at once."],
      // Without its zero bytes, a key in UTF-16 reads as any other.
      newText: [
        name,
        label ?? "",
        { place: name, text: isText ? asText : `${asText}\n${asText.replaceAll("\0", "")}` },
      ],
      payload: { file, existing },
      floating: ["existing"],
      lock: `asset ${release.id} ${name.toLowerCase()}`,
    };
  },

  async send({ file, existing }, context): Promise<UploadedAsset> {
    const { asset, ...outcome } = await sendAsset(context, file, existing);
    return { ...toAsset(asset), tag: file.tag, ...outcome };
  },

  render: ({ name, size, changed, relabelled, url }) => [
    line`${relabelled ? "Already there, and now relabelled:" : changed ? "Uploaded" : "Already there:"} ${identifier(name)} (${size} bytes): ${url}`,
  ],
});
