export { diff } from "./diff.js";
export { get } from "./get.js";
