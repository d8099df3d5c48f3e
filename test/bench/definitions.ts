import type { Preset } from "hubkeep";
import { definitionTokens } from "./measure.js";
import { type Section, table, whole } from "./report.js";
import type { Hubkeep } from "./sides/hubkeep.js";
import { PEER_PRESETS, type Peer } from "./sides/peer.js";

/** Without a default repository, which is when the definitions are longest. */
export function presetTokens({ createGitHub, createTools }: Hubkeep, preset: string): number {
  return definitionTokens(createTools(createGitHub({ token: "unused" }), { preset: preset as Preset }));
}

export async function definitionsSection(hubkeep: Hubkeep, peer: Peer, peerName: string): Promise<Section> {
  const presets = await Promise.all(
    Object.keys(PEER_PRESETS).map(async (name) => {
      const [ours, theirs] = [presetTokens(hubkeep, name), await peer.definitions(name)];
      return { name, ours, theirs, share: ours / theirs };
    }),
  );
  const worst = Math.max(...presets.map(({ share }) => share));
  return {
    marker: "definitions",
    markdown: table(
      ["Preset", "hubkeep", peerName, "Its preset", "Ratio"],
      presets.map(({ name, ours, theirs, share }) => [
        name,
        whole(ours),
        whole(theirs),
        PEER_PRESETS[name] ?? "all tools",
        share.toFixed(2),
      ]),
    ),
    targets: [
      {
        measure: "Each preset's definitions",
        target: "0.5 or less",
        measured: `${worst.toFixed(2)} at most`,
        met: worst <= 0.5,
      },
    ],
  };
}
