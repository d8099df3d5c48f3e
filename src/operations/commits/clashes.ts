import { quoted } from "../../core/errors.js";
import { foldersAbove } from "../../core/names.js";
import { type Change, fieldOf, foldersOfNewFiles, hasFinalSlash, isNewContent } from "./changes.js";

const MAX_FOLDERS = 1000;

/**
 * The problems between the changes of one commit, such as two for one file.
 * @param areFiles Each move is known to be of a file. Until the tree has been read, it could be of a folder.
 */
export function checkChanges(list: readonly Change[], areFiles = false): string[] {
  if (foldersOfNewFiles(list).length > MAX_FOLDERS) {
    return [`changes: lie in over ${MAX_FOLDERS} folders; split them over several commits`];
  }
  // Only the tree can tell what a final slash means, and the changes are checked again once it has.
  if (list.some(hasFinalSlash)) return [];
  const firstAt = (pathOf: (one: Change) => string | undefined): Map<string | undefined, number> =>
    new Map(list.map((one, index) => [pathOf(one), index] as const).reverse());
  const [changed, moved] = [firstAt((one) => one.path), firstAt((one) => one.moveFrom)];
  const isFile = (one: Change): boolean => !one.delete && (areFiles || !one.moveFrom);
  const written = firstAt((one) => (isFile(one) ? one.path : undefined));
  return list.flatMap((one, index) => {
    const { path: file, moveFrom } = one;
    const field = `${fieldOf(list, index)}.path: ${quoted(file, 200)}`;
    const twins = [one, list[changed.get(file) ?? index]];
    const mayMakeRoom =
      !areFiles && twins.some((twin) => twin?.delete) && twins.some((twin) => twin?.moveFrom);
    if (changed.get(file) !== index && !mayMakeRoom)
      return `${field} is also ${fieldOf(list, changed.get(file))}; give one change for each file`;
    if (moveFrom === file) return `${field} is the same as its moveFrom`;
    if (moveFrom && moved.get(moveFrom) !== index)
      return `${fieldOf(list, index)}.moveFrom: ${quoted(moveFrom, 200)} is also moved by ${fieldOf(list, moved.get(moveFrom))}`;
    if (moved.has(file) && !moveFrom && !isNewContent(one))
      return `${field} is moved away by ${fieldOf(list, moved.get(file))}; say all about it there`;
    const above = one.delete ? undefined : foldersAbove(file).find((folder) => written.has(folder));
    return above ? `${field} lies under ${fieldOf(list, written.get(above))}, which is a file` : [];
  });
}
