import { writeFileSync } from "node:fs";
import { GENERATED } from "./generate/index.js";

for (const [file, generate] of Object.entries(GENERATED)) writeFileSync(file, generate());
