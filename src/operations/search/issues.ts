import { defineSearch } from "./define-search.js";
import { itemSearch } from "./items.js";

export const issues = defineSearch({
  ...itemSearch("issue"),
  description: "Search issues, in GitHub's search syntax.",
  brief: "",
  presets: ["triage"],
  tokenScopes: "Issues: read",
  noun: "issues",
});
