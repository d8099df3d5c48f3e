import { undefinedOn } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { type Route, route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { label } from "./fields.js";
import type { RawLabel } from "./item.js";

export interface RawWholeLabel extends RawLabel {
  color: string;
}

export function fitsInUrl(name: string): boolean {
  return name !== "." && name !== "..";
}

export const labelName = lazy(() =>
  label().refine(fitsInUrl, 'cannot be "." or "..", which no URL can name'),
);

export function labelPath({ repo }: Source, name: string): Route {
  return route`/repos/${repo}/labels/${name}`;
}

/** GitHub ignores the case of the name. */
export function findLabel(source: Source, name: string): Promise<RawWholeLabel | undefined> {
  return source.api
    .get<RawWholeLabel>(labelPath(source, name), { shape: "color" })
    .catch(undefinedOn("not_found"));
}
