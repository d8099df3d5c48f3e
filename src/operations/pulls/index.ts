export { diff } from "./diff.js";
