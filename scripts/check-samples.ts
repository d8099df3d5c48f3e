// Type-checks every TypeScript block of the given pages, by default the README and docs/, as a module of its own.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";

interface Sample {
  page: string;
  /** The line of the page on which the code starts. */
  line: number;
  code: string;
}

/** Matches fences of every language, so that one shown inside a longer fence is passed over. */
const FENCE = /^([ >]*)(`{3,}|~{3,}) *(\w*).*\n([\s\S]*?)^\1\2[`~]* *$/gm;

function samplesOf(page: string): Sample[] {
  const text = readFileSync(page, "utf8").replaceAll("\r\n", "\n");
  return [...text.matchAll(FENCE)]
    .filter(([, , , language]) => language === "ts" || language === "typescript")
    .map(({ index, 1: margin = "", 4: code = "" }) => ({
      page,
      line: text.slice(0, index).split("\n").length + 1,
      code: code.replace(new RegExp(`^[ >]{0,${margin.length}}`, "gm"), ""),
    }));
}

function problemsIn(samples: Sample[]): string[] {
  const root = fileURLToPath(new URL("..", import.meta.url)).replaceAll("\\", "/");
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const files = new Map(samples.map((sample, index) => [`${root}sample-${index}.ts`, sample]));
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(file)?.code ?? ts.sys.readFile(file);
  const program = ts.createProgram([...files.keys()], options, host);

  return [...files].flatMap(([name, { page, line }]) => {
    const file = program.getSourceFile(name) as ts.SourceFile;
    const diagnostics = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return diagnostics.map(({ start = 0, messageText }) => {
      const at = line + file.getLineAndCharacterOfPosition(start).line;
      return `${page}:${at}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
    });
  });
}

function manual(): string[] {
  const docs = readdirSync("docs").filter((file) => file.endsWith(".md"));
  return ["README.md", ...docs.map((file) => `docs/${file}`)];
}

const pages = process.argv.length > 2 ? process.argv.slice(2) : manual();
const samples = pages.flatMap(samplesOf);
const problems = samples.length > 0 ? problemsIn(samples) : ["No TypeScript sample was found."];
for (const problem of problems) console.error(problem);
console.log(`Samples checked: ${samples.length}. Pages: ${pages.length}. Problems: ${problems.length}.`);
if (problems.length > 0) process.exitCode = 1;
