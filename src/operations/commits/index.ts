export { compare } from "./compare.js";
export { get } from "./get.js";
export { list } from "./list.js";
