// The checks of command lines. They bring in the pipeline and many operations, so the first command imports them.
export { toolMethods } from "../tools/define-tool.js";
export { authorize } from "./authorize-command.js";
export { commandRunner } from "./command-runner.js";
export { permissionsFor } from "./permissions-for-command.js";
