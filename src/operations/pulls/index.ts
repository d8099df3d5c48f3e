export { comment } from "./comment.js";
export { create } from "./create.js";
export { diff } from "./diff.js";
export { get } from "./get.js";
export { list } from "./list.js";
export { merge } from "./merge.js";
export { update } from "./update.js";
export { updateBranch } from "./update-branch.js";
