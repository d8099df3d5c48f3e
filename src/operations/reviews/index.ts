export { list } from "./list.js";
export { submit } from "./submit.js";
