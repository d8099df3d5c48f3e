import * as z from "zod";
import { invalidInput } from "../../core/errors.js";
import { sha256, stableJson } from "../../core/hash.js";
import { shortTag } from "../../core/names.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { countGiven, documented, inRepo, optional, title } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { Source } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import type { PreviewPart } from "../../render/preview.js";
import { sameText } from "../common/text.js";
import { bodyEdits, checkBodyChange, checkTitle, planText } from "../items/body.js";
import { findOnlyRelease } from "./find.js";
import { asLatest, findLatest, NEVER_LATEST, planLatest } from "./latest.js";
import {
  checkWithdrawal,
  explainRefusedRelease,
  MAX_NOTES_CHARACTERS,
  PUBLISHES,
  type RawRelease,
  releaseNotes,
  seenRelease,
  stageOf,
  tagName,
  toWrittenRelease,
} from "./release.js";
import { locateTag, previewTag } from "./tag.js";
import type { WrittenRelease } from "./types.js";

const STAGES = {
  draft: { draft: true },
  prerelease: { draft: false, prerelease: true },
  published: { draft: false, prerelease: false },
};

interface Changes {
  tag_name: string;
  target_commitish?: string;
  name?: string;
  body?: string;
  draft?: boolean;
  prerelease?: boolean;
  make_latest?: string;
}

interface Payload {
  id: number;
  /** A hash of what the change replaces or publishes, so that someone else's edit voids an approval. */
  seen: string;
  changes: Changes;
}

function previewWithCurrent(
  { name, body }: Changes,
  current: RawRelease,
  publishes: boolean,
  notes: PreviewPart[],
): PreviewPart[] {
  // Publishing a draft shows all its notes to the world, and not only what this call changes in them.
  const published =
    publishes && (current.body || notes.length === 0) ? (body ?? current.body ?? "") : undefined;
  return [
    { label: "Title", value: name ?? (current.name || undefined) },
    { label: "Title until now", value: (name !== undefined && current.name) || undefined },
    ...notes,
    { label: notes.length > 0 ? "Notes as published" : "Notes", text: published },
    { label: "Assets", value: publishes ? current.assets?.map((asset) => asset.name) : undefined },
  ];
}

function warningsFor({ draft, prerelease }: Changes, current: RawRelease | undefined): string[] {
  if (draft === undefined) return [];
  if (draft) return current?.draft ? [] : ["It withdraws the release, if published, from public view."];
  return !current || current.draft || (current.prerelease && !prerelease) ? [PUBLISHES] : [];
}

function hasLanded({ name, body, draft, prerelease }: Changes, raw: RawRelease): boolean {
  return (
    (name === undefined || name === raw.name) &&
    (body === undefined || sameText(raw.body, body)) &&
    (draft === undefined || draft === raw.draft) &&
    (prerelease === undefined || prerelease === raw.prerelease)
  );
}

/** A release does not say whether it is the latest. */
async function hasLatestLanded(
  source: Source,
  id: number,
  { make_latest: wanted }: Changes,
): Promise<boolean> {
  return wanted === undefined || ((await findLatest(source))?.id === id) === (wanted === "true");
}

export const update = defineWrite({
  description: "Edit a release, or publish a draft with stage.",
  brief: "",
  details: "Publishing a draft creates its tag if need be, pinned to the commit in the preview.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      tag: documented(tagName(), "The tag of the release or draft."),
      title: optional(title(), "The new title."),
      body: optional(releaseNotes(), "The new notes, which replace the old, up to 125,000 characters."),
      ...bodyEdits(),
      stage: optional(z.enum(["draft", "prerelease", "published"]), "The stage to move it to."),
      ...asLatest(),
    }),
  presets: ["release"],
  tokenScopes:
    "Contents: write; Workflows: write if the target's workflow files differ from the default branch's",
  destructive: true,
  check: (input, invalid) =>
    countGiven(["title", "body", "edits", "stage", "latest"], input, invalid) === 0
      ? ["give title, body, edits, stage or latest"]
      : checkBodyChange(input),
  permissions: {
    "gh.read release": { when: ({ edits }) => edits, on: ({ tag }) => shortTag(tag) },
    "gh.update release": { on: ({ tag }) => shortTag(tag), kinds: "planned" },
  },
  idempotent: true,

  async plan({ title, body, edits, stage, ...input }, context) {
    const tag = shortTag(input.tag);
    const current = await findOnlyRelease(context, tag);
    const publishes = current.draft && stage !== undefined && stage !== "draft";
    if (stage === "draft") checkWithdrawal(current);
    const isFull = (stage ?? stageOf(current)) === "published";
    if (input.latest && !isFull) throw invalidInput(NEVER_LATEST);
    const decidesLatest = isFull && (input.latest !== undefined || stageOf(current) !== "published");
    const [place, latest] = await Promise.all([
      publishes ? locateTag(context, tag, current.target_commitish) : undefined,
      decidesLatest ? planLatest(context, tag, input.latest) : undefined,
    ]);
    const mayShow = context.admit(needs.release("read", context.repo, tag));
    const [seenTitle, seenNotes] = seenRelease(current);
    const replaced = { current: seenNotes, label: "Notes", mayShow, maxCharacters: MAX_NOTES_CHARACTERS };
    const notes =
      body === undefined && !edits ? undefined : await planText(context, { body, edits }, replaced);
    await checkTitle(context, seenTitle, title);
    const changes: Changes = {
      // A draft that is edited without its tag loses it.
      tag_name: tag,
      target_commitish: place?.exists === false ? place.commit : undefined,
      name: title,
      body: notes?.text,
      ...(stage && STAGES[stage]),
      make_latest: latest?.make_latest,
    };
    const seen = [
      stageOf(current),
      (publishes || title !== undefined) && current.name,
      (publishes || notes !== undefined) && current.body,
      publishes && [place, current.assets?.map(({ name, size }) => [name, size])],
    ];

    const content: PreviewPart[] = mayShow
      ? previewWithCurrent(changes, current, publishes, notes ? [notes.preview] : [])
      : [
          { label: "Title", value: title },
          { label: "Notes", text: body },
          {
            note: "The rest of the release, and hidden text behind any placeholder, is kept but may not be shown.",
          },
        ];
    const target = mayShow ? current.target_commitish : "the draft's target";
    const payload: Payload = { id: current.id, seen: await sha256(stableJson(seen)), changes };
    return {
      summary: `${publishes ? "Publish" : "Update"} the release ${tag} of ${context.repo.fullName}`,
      preview: [
        { label: "Stage", value: stage },
        { label: "Stage until now", value: stage && mayShow ? stageOf(current) : undefined },
        ...(place ? previewTag(context, place, { target, isDraft: false }) : []),
        ...content,
        { note: latest?.note },
      ],
      permissions: [
        needs.release("update", context.repo, tag, [current.draft && !publishes ? "draft" : "publish"]),
      ],
      warnings: [...warningsFor(changes, mayShow ? current : undefined), ...(notes?.warnings ?? [])],
      newText: [tag, title ?? "", (publishes ? body : undefined) ?? notes?.added ?? ""],
      payload,
      formerPayload:
        input.latest === undefined
          ? { ...payload, changes: { ...changes, make_latest: undefined } }
          : undefined,
    };
  },

  async send({ id, changes }, context): Promise<WrittenRelease> {
    const path = route`/repos/${context.repo}/releases/${id}`;
    const raw = await sendOrFind(
      context,
      () => context.api.write<RawRelease>("PATCH", path, changes, { shape: "id" }),
      async () => {
        const now = await context.api.get<RawRelease>(path, { shape: "id" });
        return hasLanded(changes, now) && (await hasLatestLanded(context, id, changes)) ? now : undefined;
      },
    ).catch(explainRefusedRelease);
    return toWrittenRelease(raw);
  },

  render: (release) => [
    line`Updated the release ${identifier(release.tag)} (${stageOf(release)}): ${release.url}`,
  ],
});
