// Rolls the declarations of each entry up into dist/.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "tsup";
import ts from "typescript";
import { ENTRIES } from "./entries.js";

/**
 * Writes each source file's declarations in one pass, and gives those of the entries for tsup to roll up. Left to
 * itself, tsup checks the whole source again for each folder that holds an entry, and every `npm ci` waits for that.
 */
function declare(): Record<string, string> {
  const outDir = mkdtempSync(join(tmpdir(), "hubkeep-types-"));
  process.once("exit", () => rmSync(outDir, { recursive: true, force: true }));
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
  const emitting = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
  };
  const program = ts.createProgram(Object.values(ENTRIES), { ...options, ...emitting, rootDir: ".", outDir });
  const { diagnostics } = program.emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  return Object.fromEntries(
    Object.entries(ENTRIES).map(([name, file]) => [name, join(outDir, file.replace(/\.ts$/, ".d.ts"))]),
  );
}

await build({ entry: ENTRIES, format: "esm", dts: { entry: declare(), only: true } });
