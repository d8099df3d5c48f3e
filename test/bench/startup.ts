import { alternate, median } from "./measure.js";
import { probe } from "./probe.js";
import { type Section, table, whole } from "./report.js";
import { PEER_PRESETS } from "./sides/peer.js";

export async function startupSection(runs: number, peerName: string): Promise<Section> {
  const samples = await alternate(runs, {
    all: () => probe("start.js", "hubkeep", "all"),
    peerAll: () => probe("start.js", "peer", ""),
    triage: () => probe("start.js", "hubkeep", "triage"),
    peerTriage: () => probe("start.js", "peer", PEER_PRESETS.triage ?? ""),
    zod: () => probe("start.js", "zod"),
  });
  const ms = (side: keyof typeof samples, moment: string) => median(samples[side].map((one) => one[moment]));
  const rows = [
    ["Ready, with all tools", ms("all", "ready"), ms("peerAll", "ready")],
    ["Ready, with the triage preset", ms("triage", "ready"), ms("peerTriage", "ready")],
    ["First answer, with all tools", ms("all", "answered"), ms("peerAll", "answered")],
  ] as const;
  const share = Math.max(...rows.slice(0, 2).map(([, ours, theirs]) => ours / theirs));
  const cells = rows.map(([name, ours, theirs]) => [
    name,
    whole(ours),
    whole(theirs),
    (ours / theirs).toFixed(2),
  ]);
  return {
    marker: "startup",
    markdown: `${table(["From a cold start, in ms", "hubkeep", peerName, "Ratio"], cells)}\n\nImporting zod alone takes ${whole(ms("zod", "ready"))} ms.`,
    targets: [{ measure: "Start-up", target: "0.5 or less", measured: share.toFixed(2), met: share <= 0.5 }],
  };
}
