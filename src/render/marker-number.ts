/**
 * The number in the marker for a hidden or folded piece. It is a hash (FNV-1a) of the text alone, so a piece keeps it
 * when others come and go.
 * @param attempt 0 gives six digits. If another piece has that number, later attempts give seven.
 */
export function markerNumber(text: string, attempt: number): number {
  let hash = 0x811c9dc5 + attempt;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x1000193);
  const least = attempt === 0 ? 100_000 : 1_000_000;
  return least + ((hash >>> 0) % (9 * least));
}
