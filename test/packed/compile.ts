import { join, relative } from "node:path";
import ts from "typescript";

/** The settings of a strict consumer. It has only the global types that it names, as a Worker or a browser has. */
export function strictOptions(folder: string, types: string[] = []): ts.CompilerOptions {
  const settings = {
    target: "ES2022",
    module: "NodeNext",
    strict: true,
    exactOptionalPropertyTypes: true,
    skipLibCheck: false,
    declaration: true,
    types,
    typeRoots: [join(folder, "node_modules/@types")],
  };
  return ts.convertCompilerOptionsFromJson(settings, folder).options;
}

/** The errors in the consumer's files and in hubkeep's declarations. Those in a framework's own are not ours to mend. */
export function errorsIn(folder: string, files: string[], options: ts.CompilerOptions): string[] {
  const program = ts.createProgram(
    files.map((file) => join(folder, file)),
    options,
  );
  const diagnostics = program
    .getSourceFiles()
    .filter(({ fileName }) => !/node_modules\/(?!hubkeep\/dist\/)/.test(fileName))
    .flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  return diagnostics.map(
    ({ file, messageText }) =>
      `${relative(folder, file?.fileName ?? folder)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
  );
}
