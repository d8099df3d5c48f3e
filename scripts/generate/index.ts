import { generateApi } from "./api.js";
import { generateReference } from "./reference.js";

/** The files that are derived from the operation registry, and what writes each. */
export const GENERATED: Record<string, () => string> = {
  "src/client/api.generated.ts": generateApi,
  "docs/operations.md": generateReference,
};
