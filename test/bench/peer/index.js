// Resolves the peer from this folder's own install.
export { createGithubTools } from "@github-tools/sdk";
export { asSchema } from "ai";
