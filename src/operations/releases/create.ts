import * as z from "zod";
import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { sameName, shortTag } from "../../core/names.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { documented, inRepo, optional, ref, title } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { identifier, line } from "../../render/line.js";
import { findReleases } from "./find.js";
import { asLatest, decideLatest, NEVER_LATEST } from "./latest.js";
import {
  explainRefusedRelease,
  PUBLISHES,
  type RawRelease,
  releaseNotes,
  seenRelease,
  stageOf,
  tagName,
  toWrittenRelease,
} from "./release.js";
import { surveyRelease } from "./survey.js";
import { pathsOfTag, previewTag } from "./tag.js";
import type { WrittenRelease } from "./types.js";

interface Payload {
  /** Pins an existing tag too, for which no target is sent. */
  commit: string;
  release: {
    tag_name: string;
    target_commitish?: string;
    name?: string;
    body?: string;
    draft: boolean;
    prerelease: boolean;
    generate_release_notes?: true;
    make_latest?: string;
  };
  /** Where generated notes start. */
  previousTag?: string;
}

const GENERATED =
  "GitHub will add notes of its own below any shown here: the titles and authors of the pull requests merged since the last release.";
const UNSEEN_NOTES =
  "It publishes generated notes that this preview cannot show. To read them first, create a draft.";

/**
 * Planning saw no release with the tag, so one by this account is the one that was sent. Its `created_at` would not
 * tell: that is the date of the commit. A release this new is on the first page.
 */
async function findCreated(context: SendContext, { release }: Payload): Promise<RawRelease | undefined> {
  const { releases } = await findReleases(context, release.tag_name, { maxPages: 1 });
  const alike = releases.filter(({ draft }) => draft === release.draft);
  if (alike.length === 0) return undefined;
  const login = await viewerLogin(context.api);
  return alike.find(({ author }) => sameName(author?.login ?? "", login));
}

/** Creating a release takes no previous tag, so notes from one are asked for first. That request changes nothing. */
async function withNotes(
  context: SendContext,
  { release, commit, previousTag }: Payload,
): Promise<Payload["release"]> {
  if (previousTag === undefined) return release;
  const asked = { tag_name: release.tag_name, target_commitish: commit, previous_tag_name: previousTag };
  const path = route`/repos/${context.repo}/releases/generate-notes`;
  const notes = await sendOrFind(
    context,
    () => context.api.write<{ name: string; body: string }>("POST", path, asked, { shape: "body" }),
    async () => undefined,
  );
  const body = [release.body, notes.body].filter(Boolean).join("\n\n");
  return { ...release, name: release.name ?? notes.name, body, generate_release_notes: undefined };
}

export const create = defineWrite({
  description: "Create a release, and its tag if that is new.",
  brief: "",
  details:
    "It refuses a tag that has a release or a draft. A new tag is pinned to the commit in the preview.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      tag: documented(tagName(), "The release's tag."),
      title: optional(title(), "The title. Default: GitHub shows the tag."),
      body: optional(releaseNotes(), "The notes, in Markdown, up to 125,000 characters."),
      target: optional(
        ref(),
        "The branch or commit for a new tag. Default: the default branch. An existing tag must be there already.",
      ),
      draft: optional(z.boolean(), "Save it without publishing it or creating its tag."),
      prerelease: optional(z.boolean(), "Mark it as not ready for production."),
      generateNotes: optional(
        z.boolean(),
        "Have GitHub add notes on the merged pull requests after `body`. No preview can show them.",
      ),
      previousTag: optional(tagName(), "The tag that generated notes start from. Default: GitHub picks one."),
      ...asLatest(),
    }),
  presets: ["release"],
  tokenScopes:
    "Contents: write; Workflows: write if the target's workflow files differ from the default branch's",
  check: ({ latest, draft, prerelease, previousTag, generateNotes }) => [
    ...(latest && (draft || prerelease) ? [NEVER_LATEST] : []),
    ...(previousTag && !generateNotes ? ["previousTag: goes only with generateNotes"] : []),
  ],
  permissions: {
    "gh.create release": {
      on: ({ tag }) => shortTag(tag),
      kinds: ({ draft }) => [draft ? "draft" : "publish"],
    },
  },

  async plan({ title, body, target, draft = false, prerelease = false, generateNotes, ...input }, context) {
    const tag = shortTag(input.tag);
    const ref = target ?? "HEAD";
    const previousTag = input.previousTag && shortTag(input.previousTag);
    const isFull = !draft && !prerelease;
    const { isTaken, isPartial, place, latestTag, hasPreviousTag } = await surveyRelease(context, {
      tag,
      target,
      shownCommit: context.shownCommit?.(ref),
      previousTag,
      asksLatest: isFull && input.latest === undefined,
    });
    const latest = isFull ? decideLatest(tag, input.latest, latestTag) : undefined;
    if (previousTag && !hasPreviousTag)
      throw invalidInput(`previousTag: ${context.repo.fullName} has no tag ${quoted(previousTag)}`);
    if (isTaken) {
      throw new GitHubError(
        "conflict",
        `A release or a draft with the tag ${quoted(tag)} exists already. Update it, or choose another tag.`,
      );
    }
    if (target !== undefined && !place.isAtTarget) {
      throw new GitHubError(
        "conflict",
        `The tag ${quoted(tag)} exists and is not at ${quoted(target)}, and a release never moves a tag. Leave out target to release the tag as it is, or choose another tag.`,
      );
    }

    const payload: Payload = {
      commit: place.commit,
      release: {
        tag_name: tag,
        target_commitish: place.exists ? undefined : place.commit,
        name: title,
        body,
        draft,
        prerelease,
        generate_release_notes: generateNotes || undefined,
        make_latest: latest?.make_latest,
      },
      previousTag,
    };
    return {
      summary: `${draft ? "Draft" : "Publish"} the ${prerelease ? "prerelease" : "release"} ${tag} of ${context.repo.fullName}`,
      preview: [
        { label: "Tag", value: tag },
        ...previewTag(context, place, { target: target ?? "the default branch", isDraft: draft }),
        { label: "Title", value: title },
        { label: "Notes", text: body },
        { note: generateNotes ? GENERATED : undefined },
        { label: "Generated since", value: previousTag },
        { note: latest?.note },
        { note: isPartial && "Only the newest releases were checked for a draft with this tag." },
      ],
      warnings: draft ? [] : [PUBLISHES, ...(generateNotes ? [UNSEEN_NOTES] : [])],
      start: place.exists || !place.targetIsBranch ? undefined : { ref, commit: place.commit },
      paths: await pathsOfTag(context, place),
      payload,
      formerPayload:
        input.latest === undefined
          ? { ...payload, release: { ...payload.release, make_latest: undefined } }
          : undefined,
    };
  },

  async send(payload, context): Promise<WrittenRelease> {
    const release = await withNotes(context, payload);
    const raw = await sendOrFind(
      context,
      () =>
        context.api.write<RawRelease>("POST", route`/repos/${context.repo}/releases`, release, {
          shape: "id",
        }),
      () => findCreated(context, payload),
    ).catch(explainRefusedRelease);
    const [title, notes] = seenRelease(raw);
    // Generated notes are in no result, so the caller has only the text that it gave.
    context.seen.show(
      title,
      payload.release.generate_release_notes ? { ...notes, part: { runs: [], lines: 1 } } : notes,
    );
    return toWrittenRelease(raw);
  },

  render: (release) => [
    line`Created the release ${identifier(release.tag)} (${stageOf(release)}): ${release.url}`,
  ],
});
