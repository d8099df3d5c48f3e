/**
 * A number that depends on the text alone (by FNV-1a), so that a piece keeps it when others come and go.
 * It has six digits, or seven once that one is taken.
 */
export function numberOf(text: string, attempt: number): number {
  let hash = 0x811c9dc5 + attempt;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x1000193);
  const least = attempt === 0 ? 100_000 : 1_000_000;
  return least + ((hash >>> 0) % (9 * least));
}
