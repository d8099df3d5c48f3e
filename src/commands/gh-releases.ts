import { join } from "node:path";
import { quoted } from "../core/errors.js";
import type { Source } from "../define/operation.js";
import { findReleases } from "../operations/releases/find.js";
import { findLatest, planLatest } from "../operations/releases/latest.js";
import { checkWithdrawal, PUBLISHES, type RawRelease } from "../operations/releases/release.js";
import { locateTag, pathsOfTag } from "../operations/releases/tag.js";
import type { TypedPermission } from "../permissions/language.js";
import { needs } from "../permissions/needs.js";
import type { Arguments } from "./flags.js";
import { FORMAT } from "./gh-flags.js";
import { overwrittenFiles } from "./lost-work.js";
import { refNamed, repoOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Inspection, Setting, Subcommands } from "./types.js";

const NOTES = "R|repo= n|notes= F|notes-file= t|title= target= latest verify-tag";

/** Without a tag gh takes the latest release, which could be any. */
function tagOf({ operands: [tag] }: Arguments): string {
  return tag === undefined ? "*" : refNamed(tag);
}

/** @param tag As {@link tagOf} gives it. */
export async function releaseNamed(source: Source, tag: string): Promise<RawRelease | undefined> {
  return tag === "*" ? findLatest(source) : (await findReleases(source, tag)).releases[0];
}

/** gh expands patterns itself, and takes what follows `#` for a label. */
function assetsOf({ operands }: Arguments): string[] {
  return operands.slice(1).map((operand) => {
    const path = operand.replace(/#.*/s, "");
    if (path !== "" && !/[*?[\\]/.test(operand)) return path;
    throw unsupported(`The asset ${quoted(operand)}`, "Name each file, without a pattern.");
  });
}

/** A change to a release, whose kind only GitHub can tell unless the command publishes it. */
async function updating(given: Arguments, setting: Setting): Promise<TypedPermission> {
  // A line that will be refused for its files has nothing looked up.
  await setting.confine?.({ needs: [], assets: assetsOf(given) });
  const need = needs.release("update", repoOf(given, setting), tagOf(given), []);
  const staysDraft = given.last("draft") !== "false" && (await setting.lookups?.isDraft(need));
  return { ...need, kinds: [staysDraft ? "draft" : "publish"] };
}

/** gh is given the commit in place of a branch, so that the tag is made where the preview says. */
async function inspectTag(source: Source, tag: string, target: string | undefined): Promise<Inspection> {
  const place = await locateTag(source, tag, target);
  return {
    paths: await pathsOfTag(source, place),
    preview: [
      { label: place.exists ? "The tag exists, and stays at" : "The tag will be at", value: place.commit },
    ],
    binds: place.commit,
    pins: place.exists ? undefined : { target: place.commit },
  };
}

/** Left to itself, GitHub gives Latest even to a backport, so gh is told what the operations would send. */
async function withLatest(
  source: Source,
  tag: string,
  given: Arguments,
  found: Inspection,
): Promise<Inspection> {
  if (given.isOn("draft") || given.isOn("prerelease") || given.last("latest") !== undefined) return found;
  const { make_latest: latest, note } = await planLatest(source, tag, undefined);
  const preview = [...(found.preview ?? []), { note }];
  if (!latest) return { ...found, preview };
  return {
    ...found,
    preview,
    pins: { ...found.pins, latest },
    binds: `${found.binds ?? ""} latest=${latest}`,
  };
}

async function inspectCreate(source: Source, given: Arguments): Promise<Inspection> {
  const tag = tagOf(given);
  return withLatest(source, tag, given, await inspectTag(source, tag, given.last("target") || undefined));
}

async function inspectEdit(source: Source, given: Arguments): Promise<Inspection> {
  const [draft, prerelease, tag, target] = ["draft", "prerelease", "tag", "target"].map((flag) =>
    given.last(flag),
  );
  if (!draft && !prerelease && !tag && !target) return {};
  const current = await releaseNamed(source, tagOf(given));
  if (current && draft === "true") checkWithdrawal(current);
  const publishes = draft === "false";
  const name = tag || tagOf(given);
  const placed =
    publishes || tag || target ? await inspectTag(source, name, target || current?.target_commitish) : {};
  const found = { ...placed, warnings: publishes && current?.draft ? [PUBLISHES] : [] };
  const becomesFull =
    (current?.draft || current?.prerelease) &&
    (publishes || !current.draft) &&
    (prerelease === "false" || !current.prerelease);
  return becomesFull ? withLatest(source, name, given, found) : found;
}

/** The files that a download may write, whatever its patterns. */
async function downloadedPaths(source: Source, given: Arguments): Promise<string[]> {
  const output = given.last("output");
  if (output) return output === "-" ? [] : [output];
  const release = await releaseNamed(source, tagOf(given));
  return (release?.assets ?? []).map(({ name }) => join(given.last("dir") ?? ".", name));
}

export const RELEASES: Subcommands = {
  "release list": {
    kind: "read",
    flags: `R|repo= ${FORMAT} exclude-drafts exclude-pre-releases L|limit= O|order=`,
    operands: [0, 0],
    effect: (given, setting) => ({ needs: [needs.release("read", repoOf(given, setting), "*")] }),
  },
  "release view": {
    kind: "read",
    flags: `R|repo= ${FORMAT}`,
    operands: [0, 1],
    effect: (given, setting) => ({
      needs: [needs.release("read", repoOf(given, setting), tagOf(given))],
      printsProse: !given.last("json"),
    }),
  },
  "release download": {
    kind: "local",
    flags: "R|repo= A|archive= clobber D|dir= O|output= p|pattern= skip-existing",
    operands: [0, 1],
    effect(given, setting) {
      const repo = repoOf(given, setting);
      return {
        needs: [
          needs.release("read", repo, tagOf(given)),
          ...(given.last("archive") ? [needs.contents(repo)] : []),
        ],
        paths: given.all("output").filter((path) => path !== "-"),
        fills: given.last("dir") ?? (given.last("output") ? undefined : "."),
        inspect: async (sourceOf) =>
          given.isOn("clobber")
            ? overwrittenFiles(setting.checkout, await downloadedPaths(sourceOf(repo), given))
            : {},
      };
    },
  },
  "release create": {
    kind: "write",
    flags: `${NOTES} d|draft p|prerelease fail-on-no-commits generate-notes notes-start-tag=`,
    operands: [1, 101],
    effect: (given, setting) => ({
      needs: [
        needs.release("create", repoOf(given, setting), tagOf(given), [
          given.isOn("draft") ? "draft" : "publish",
        ]),
      ],
      textFiles: given.all("notes-file"),
      assets: assetsOf(given),
      warnings: given.isOn("draft") ? [] : [PUBLISHES],
      inspect: (sourceOf) => inspectCreate(sourceOf(repoOf(given, setting)), given),
    }),
  },
  "release edit": {
    kind: "write",
    flags: `${NOTES} draft prerelease tag=`,
    operands: [1, 1],
    async effect(given, setting) {
      const repo = repoOf(given, setting);
      const update = await updating(given, setting);
      const newTags = given.all("tag").filter((tag) => tag !== tagOf(given));
      return {
        needs: [update, ...newTags.map((tag) => needs.release("create", repo, refNamed(tag), update.kinds))],
        textFiles: given.all("notes-file"),
        inspect: (sourceOf) => inspectEdit(sourceOf(repo), given),
      };
    },
  },
  "release upload": {
    kind: "write",
    flags: "R|repo= clobber",
    operands: [2, 101],
    effect: async (given, setting) => ({
      needs: [await updating(given, setting)],
      assets: assetsOf(given),
    }),
  },
};
