export { createActionTool } from "./action-tool.js";
export { createReviewTools } from "./review-tools.js";
export type { ToolsetOptions } from "./toolset.js";
