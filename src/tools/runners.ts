// What the tools of `createTools` run. It brings in the pipeline and every operation, so the first call imports it.
export { rememberRejection } from "../pipeline/permission-request.js";
export { compactRunner } from "./compact/runner.js";
export { toolMethods } from "./define-tool.js";
export { operationRunner } from "./operation-runner.js";
export { permissionRunner } from "./permission-runner.js";
