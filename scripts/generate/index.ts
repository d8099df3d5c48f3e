import { generateApi } from "./api.js";
import { generateCatalog } from "./catalog.js";
import { generateCommands } from "./commands.js";
import { generateConfigSchema } from "./config-schema.js";
import { generateLimits } from "./limits.js";
import { generateReference } from "./reference.js";
import { generateSchemas } from "./schemas.js";

/** The files that are derived from the operation registry, and what writes each. */
export const GENERATED: Record<string, () => string> = {
  "src/client/api.generated.ts": generateApi,
  "src/client/catalog.generated.ts": generateCatalog,
  "src/cli/commands.generated.ts": generateCommands,
  "src/tools/schemas.generated.ts": generateSchemas,
  "docs/config.schema.json": generateConfigSchema,
  "docs/input-limits.md": generateLimits,
  "docs/operations.md": generateReference,
};
