import { readdirSync } from "node:fs";
import ts from "typescript";

export interface Results {
  /** The result type of each operation as it is written in source, by operation name. */
  types: Map<string, string>;
  /** The names that each file of public types exports, by its path under `src/`, without the extension. */
  exported: Map<string, string[]>;
}

const REGISTRY = "src/operations/registry.ts";

/** Asks the compiler what each operation returns, so that the type is written once. */
export function readResults(): Results {
  const typeFiles = readdirSync("src/operations", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("types.ts"))
    .map((file) => `src/operations/${file.replaceAll("\\", "/")}`)
    .sort();
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
  const program = ts.createProgram([REGISTRY, ...typeFiles], options);
  const checker = program.getTypeChecker();
  const exportsOf = (file: string): ts.Symbol[] =>
    checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(file) as ts.Node) as ts.Symbol,
    );
  const membersOf = (symbol: ts.Symbol): ts.Symbol[] => checker.getTypeOfSymbol(symbol).getProperties();

  const types = new Map<string, string>();
  for (const module of membersOf(exportsOf(REGISTRY).find(({ name }) => name === "registry") as ts.Symbol)) {
    for (const method of membersOf(module)) {
      const [, output] = checker.getTypeArguments(checker.getTypeOfSymbol(method) as ts.TypeReference);
      types.set(`${module.name}.${method.name}`, checker.typeToString(output as ts.Type));
    }
  }
  const names = (file: string): string[] => exportsOf(file).map(({ name }) => name);
  return {
    types,
    exported: new Map(typeFiles.map((file) => [file.slice("src/".length, -".ts".length), names(file)])),
  };
}
