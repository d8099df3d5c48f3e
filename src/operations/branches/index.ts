export { create } from "./create.js";
export { remove as delete } from "./delete.js";
export { list } from "./list.js";
