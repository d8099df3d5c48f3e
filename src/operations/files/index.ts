export { blame } from "./blame.js";
export { read } from "./read.js";
export { tree } from "./tree.js";
