import { pathsOfCommit } from "../operations/common/brought-paths.js";
import { unknownRevision } from "../operations/common/revision.js";
import { commitOfTarget } from "../operations/releases/tag.js";
import type { TypedPermission } from "../permissions/language.js";
import { needs } from "../permissions/needs.js";
import type { WriteKind } from "../permissions/types.js";
import type { Arguments } from "./flags.js";
import { COMMENT, CREATE, EDIT, FORMAT, LIST } from "./gh-flags.js";
import {
  type KindsOf,
  kindsOfClosing,
  kindsOfComment,
  kindsOfEdit,
  postsComment,
  postsIssue,
} from "./gh-items.js";
import { listNeeds } from "./gh-search.js";
import { itemOf, refNamed, repoOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Setting, Subcommand, Subcommands } from "./types.js";

/** Each of these changes the issue that it names as well. */
const CREATE_LINKS = ["parent", "blocked-by", "blocking"];
const EDIT_LINKS = [
  "parent",
  ...["add", "remove"].flatMap((verb) =>
    ["blocked-by", "blocking", "sub-issue"].map((link) => `${verb}-${link}`),
  ),
];

function needsOn(
  kinds: WriteKind[] | "read",
  selectors: string[],
  given: Arguments,
  setting: Setting,
): TypedPermission[] {
  return selectors.map((selector) => {
    const { repo, number } = itemOf("issue", selector, given, setting);
    return kinds === "read" ? needs.issue("read", repo, number) : needs.issue("update", repo, number, kinds);
  });
}

function needsOfLinks(links: string[], given: Arguments, setting: Setting): TypedPermission[] {
  const selectors = links.flatMap((link) => given.listed(link));
  // gh looks such a number up beside the issue, which a URL can put in another repository than -R's.
  if (selectors.length > 0 && given.operands.some((operand) => operand.includes("/"))) {
    throw unsupported("Linking an issue that is named by URL", "Give its number and -R.");
  }
  return needsOn(links[0] === "duplicate-of" ? "read" : ["edit"], selectors, given, setting);
}

function update(kindsOf: KindsOf, flags: string, links: string[] = [], most = 1): Subcommand {
  return {
    kind: "write",
    flags: `R|repo= ${flags} ${links.map((link) => `${link}=`).join(" ")}`,
    operands: [1, most],
    effect: (given, setting) => ({
      needs: [
        ...needsOn(kindsOf(given), given.operands, given, setting),
        ...needsOfLinks(links, given, setting),
      ],
      textFiles: given.all("body-file"),
    }),
  };
}

export const ISSUES: Subcommands = {
  "issue list": {
    kind: "read",
    flags: `R|repo= ${LIST} mention= m|milestone= type=`,
    operands: [0, 0],
    effect: (given, setting) => ({ needs: listNeeds("issue", repoOf(given, setting), given) }),
  },
  "issue status": {
    kind: "read",
    flags: `R|repo= ${FORMAT}`,
    operands: [0, 0],
    effect: (given, setting) => ({ needs: [needs.issue("read", repoOf(given, setting), "*")] }),
  },
  "issue view": {
    kind: "read",
    flags: `R|repo= ${FORMAT} c|comments`,
    operands: [1, 1],
    effect: (given, setting) => ({
      needs: needsOn("read", given.operands, given, setting),
      printsProse: !given.last("json"),
    }),
  },
  "issue create": {
    kind: "write",
    flags: `R|repo= ${CREATE} type= parent= blocked-by= blocking=`,
    operands: [0, 0],
    effect: (given, setting) => ({
      needs: [
        needs.issue("create", repoOf(given, setting), "*"),
        ...needsOfLinks(CREATE_LINKS, given, setting),
      ],
      // gh adds links in later requests, so the issue alone does not show that all went well.
      posted: [...CREATE_LINKS, "type"].some((flag) => given.last(flag))
        ? undefined
        : postsIssue(repoOf(given, setting), given),
      textFiles: given.all("body-file"),
    }),
  },
  "issue comment": {
    kind: "write",
    flags: `R|repo= ${COMMENT}`,
    operands: [1, 1],
    effect(given, setting) {
      const { repo, number } = itemOf("issue", given.operands[0] as string, given, setting);
      return {
        needs: [needs.issue("update", repo, number, kindsOfComment(given))],
        textFiles: given.all("body-file"),
        posted: postsComment(repo, number, given),
      };
    },
  },
  "issue edit": update(kindsOfEdit, `${EDIT} type= remove-type`, EDIT_LINKS, 30),
  "issue close": update(kindsOfClosing, "c|comment= r|reason=", ["duplicate-of"]),
  "issue reopen": update(kindsOfClosing, "c|comment="),
  "issue develop": {
    kind: "write",
    flags: "R|repo= l|list n|name= b|base=",
    operands: [1, 1],
    effect(given, setting) {
      if (given.isOn("list")) return { needs: needsOn("read", given.operands, given, setting) };
      const { repo, number } = itemOf("issue", given.operands[0] as string, given, setting);
      const name = given.last("name");
      if (!name) throw unsupported("gh issue develop without --name", "Name the branch.");
      return {
        needs: [needs.issue("update", repo, number, ["edit"]), needs.branch("create", repo, refNamed(name))],
        async inspect(sourceOf) {
          const source = sourceOf(repo);
          const base = given.last("base") || undefined;
          const { commit, isBranch } = await commitOfTarget(source, base);
          if (!commit) throw unknownRevision(repo, { ref: base });
          const paths = isBranch ? [] : await pathsOfCommit(source, commit);
          return { paths, binds: commit, preview: [{ label: "Starts at", value: commit }] };
        },
      };
    },
  },
};
