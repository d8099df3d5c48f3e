import { type NamedOperation, nameOperations } from "../define/named.js";
import * as account from "./account/index.js";
import * as branches from "./branches/index.js";
import * as ci from "./ci/index.js";
import * as comments from "./comments/index.js";
import * as commits from "./commits/index.js";
import * as discussions from "./discussions/index.js";
import * as files from "./files/index.js";
import * as gists from "./gists/index.js";
import * as issues from "./issues/index.js";
import * as labels from "./labels/index.js";
import * as milestones from "./milestones/index.js";
import * as notifications from "./notifications/index.js";
import * as projects from "./projects/index.js";
import * as pulls from "./pulls/index.js";
import * as releases from "./releases/index.js";
import * as repos from "./repos/index.js";
import * as reviews from "./reviews/index.js";
import * as search from "./search/index.js";
import * as security from "./security/index.js";

/** Each module's `index.ts` holds one line for each of its operations. */
export const registry = {
  issues,
  comments,
  labels,
  milestones,
  pulls,
  reviews,
  repos,
  files,
  commits,
  branches,
  releases,
  search,
  ci,
  account,
  discussions,
  notifications,
  security,
  projects,
  gists,
};

export const operations: readonly NamedOperation[] = nameOperations(registry);
