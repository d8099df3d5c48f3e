export { code } from "./code.js";
export { commits } from "./commits.js";
export { issues } from "./issues.js";
export { pulls } from "./pulls.js";
export { repos } from "./repos.js";
