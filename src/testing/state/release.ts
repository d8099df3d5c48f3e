import type { Authored } from "./issue.js";

/** A file of a release. */
export interface AssetSeed {
  name: string;
  /** Default: that of `content`, or 1,024. */
  size?: number;
  content?: Uint8Array;
  label?: string;
  /** A `starter` is what an upload that broke off leaves. */
  state?: "uploaded" | "starter";
  /** Given when it is first served. */
  id?: number;
}

/** What `repo.addRelease` takes. */
export interface ReleaseSeed extends Authored {
  tag: string;
  name?: string | null;
  target?: string;
  draft?: boolean;
  prerelease?: boolean;
  /** False: publishing it leaves the latest release as it is. */
  latest?: boolean;
  /** Once published, it cannot become a draft again. */
  immutable?: boolean;
  assets?: AssetSeed[];
}

/** A release in the sandbox. */
export interface Release extends Required<Omit<ReleaseSeed, "minimized" | "editor" | "latest">> {
  id: number;
  nodeId: string;
  publishedAt: string | null;
}

/** What GitHub makes of the name that a file is uploaded under. */
export function storedName(name: string): string {
  const plain = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w+@-]+/g, ".");
  const bare = plain.replace(/^\.|\.$/g, "");
  return plain.startsWith(".") && !bare.includes(".") ? `default.${bare}` : bare;
}
