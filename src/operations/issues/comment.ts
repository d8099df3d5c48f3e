import { defineComment } from "../items/comment.js";

export const comment = defineComment("issue");
