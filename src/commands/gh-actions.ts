import { quoted } from "../core/errors.js";
import { shortBranch, shortTag, workflowFile } from "../core/names.js";
import { needs } from "../permissions/needs.js";
import { FORMAT } from "./gh-flags.js";
import { refNamed, repoOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Subcommand, Subcommands } from "./types.js";

function readRuns(flags: string, operands: Subcommand["operands"]): Subcommand {
  return {
    kind: "read",
    flags: `R|repo= ${flags}`,
    operands,
    effect(given, setting) {
      // gh puts these into an address as they are.
      const odd =
        [...given.operands, ...given.all("job")].find((id) => !/^\d+$/.test(id)) ??
        given.all("workflow").find((name) => /\.\.[/\\]|%/.test(name));
      if (odd !== undefined)
        throw unsupported(`The id ${quoted(odd)}`, "Give a number, or a workflow's file name.");
      return { needs: [needs.runs(repoOf(given, setting))] };
    },
  };
}

export const WORKFLOW_COMMANDS: Subcommands = {
  "run list": readRuns(
    `${FORMAT} a|all b|branch= c|commit= created= e|event= L|limit= s|status= u|user= w|workflow=`,
    [0, 0],
  ),
  "run view": readRuns(`${FORMAT} a|attempt= exit-status j|job= log log-failed v|verbose`, [0, 1]),
  "run watch": readRuns("compact exit-status i|interval=", [1, 1]),
  "workflow run": {
    kind: "write",
    flags: "R|repo= r|ref= f|raw-field= F|field=",
    operands: [1, 1],
    effect(given, setting) {
      const repo = repoOf(given, setting);
      const file = workflowFile(given.operands[0] as string);
      if (!file || /[%#?]/.test(file)) {
        throw unsupported("A workflow by display name or id", "Give its file name, such as ci.yml.");
      }
      const ref = given.last("ref");
      if (!ref) throw unsupported("gh workflow run without --ref", "Add the branch or tag.");
      return {
        needs: [needs.dispatch(repo, file, refNamed(shortTag(shortBranch(ref))))],
        textFiles: given.all("field").flatMap((field) => /^[^=]*=@(.*)$/s.exec(field)?.[1] ?? []),
      };
    },
  },
};
