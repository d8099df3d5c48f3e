import { type JobResult, MEASURES } from "./compare.js";
import { whole } from "./report.js";

const PANELS = { tokens: "Tokens", quota: "Quota, in requests", time: "Time, in ms" };
const COLOURS = { hubkeep: "#0969da", peer: "#d97706", gh: "#8c959f" };
const [LABELS, PANEL, LONGEST_BAR, BAR, GROUP, TOP] = [130, 250, 185, 13, 56, 72];

function text(x: number, y: number, content: string, style = ""): string {
  return `<text x="${x}" y="${y}"${style && ` ${style}`}>${content}</text>`;
}

function box(x: number, y: number, width: number, colour: string): string {
  return `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${BAR - 2}" rx="2" fill="${colour}"/>`;
}

/** A bar for each side, job and measure. Each panel has one linear scale. */
export function chart(results: JobResult[], names: Record<keyof typeof COLOURS, string>): string {
  const sides = (Object.keys(COLOURS) as (keyof typeof COLOURS)[]).filter((side) => results[0][side]);
  const legend = sides.flatMap((side, index) => [
    box(LABELS + index * PANEL, 15, BAR, COLOURS[side]),
    text(LABELS + index * PANEL + 20, 25, names[side]),
  ]);
  const labels = results.map(({ job }, row) =>
    text(LABELS - 12, TOP + row * GROUP + 22, job.name, 'text-anchor="end"'),
  );
  const panels = Object.entries(PANELS).flatMap(([measure, title], column) => {
    const left = LABELS + column * PANEL;
    const values = results.map((result) => sides.map((side) => MEASURES[measure](result[side])));
    const most = Math.max(...values.flat());
    const bars = values.flatMap((group, row) =>
      group.flatMap((value, index) => {
        const [top, width] = [TOP + row * GROUP + index * BAR, Math.max(1, (value / most) * LONGEST_BAR)];
        const mark = results[row][sides[index]]?.shortfalls.length ? " †" : "";
        const label = text(Math.round(left + width + 5), top + 10, whole(value) + mark, 'font-size="11"');
        return [box(left, top, width, COLOURS[sides[index]]), label];
      }),
    );
    return [text(left, TOP - 14, title, 'font-weight="bold"'), ...bars];
  });
  const [width, height] = [LABELS + 3 * PANEL, TOP + results.length * GROUP + 16];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    "<title>Tokens, quota and time for each job</title>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...legend,
    ...labels,
    ...panels,
    text(LABELS, height - 12, "Shorter is better. † cannot finish the job.", 'font-size="11"'),
    "</svg>\n",
  ].join("\n");
}
