import type { NamedOperation } from "../../src/define/named.js";
import { operations, registry } from "../../src/operations/registry.js";
import { pascalCase, type Shape, shapesOf } from "./inputs.js";
import { readResults } from "./results.js";

function declare(comment: string, name: string, members: [comment: string, signature: string][]): string {
  const doc = (text: string): string => `/** ${text.replaceAll("*/", "*\\/")} */`;
  if (members.length === 0) return `${doc(comment)}\nexport type ${name} = Record<string, never>;`;
  const lines = members.flatMap(([text, signature]) => [`  ${doc(text)}`, `  ${signature};`]);
  return [doc(comment), `export interface ${name} {`, ...lines, "}"].join("\n");
}

function declareShape({ name, description, fields }: Shape): string {
  const members = fields.map((field): [string, string] => [
    field.description,
    `${field.name}${field.isRequired ? "" : "?"}: ${field.type}`,
  ]);
  return declare(description, name, members);
}

function method(entry: NamedOperation, result: string | undefined): [comment: string, signature: string] {
  const [input] = shapesOf(entry);
  const mark = input.fields.some(({ isRequired }) => isRequired) ? "" : "?";
  return [
    [entry.operation.description, entry.operation.details].filter(Boolean).join(" "),
    `${entry.method}(input${mark}: ${input.name}, options?: CallOptions): Promise<${result}>`,
  ];
}

function namesOf(entries: NamedOperation[]): string {
  return new Intl.ListFormat("en-GB").format(entries.map(({ method }) => `\`${method}\``));
}

/** The client's types as plain interfaces, which hover and document far better than types mapped from zod. */
export function generateApi(): string {
  const { types, exported, inOwnFile } = readResults();
  const modules = Object.keys(registry).map((module) => {
    const all = operations.filter((entry) => entry.module === module);
    return { module, all, writes: all.filter(({ operation }) => operation.kind === "write") };
  });
  const writers = modules.filter(({ writes }) => writes.length > 0);
  const used = new Set([...types.values()].flatMap((type) => type.match(/\w+/g) ?? []));
  const imports = [...exported, ...inOwnFile]
    .map(([file, names]) => [file, names.filter((name) => used.has(name)).sort()] as const)
    .filter(([, names]) => names.length > 0);
  const shapes = new Map(operations.flatMap(shapesOf).map((shape) => [shape.name, shape]));

  const head = [
    "// Written by `npm run generate` from the operation registry. Edit the operations instead.",
    'import type { Page } from "../core/sequence.js";',
    ...imports.map(([file, names]) => `import type { ${names.join(", ")} } from "../${file}.js";`),
    'import type { CallOptions, CompletePlan } from "../pipeline/types.js";',
    "",
    ...[...exported.keys()].map((file) => `export type * from "../${file}.js";`),
    ...[...inOwnFile].map(([file, names]) => `export type { ${names.join(", ")} } from "../${file}.js";`),
  ];
  const declarations = [
    declare(
      "The operations, by module.",
      "Modules",
      modules.map(({ module, all }) => [
        `Has ${namesOf(all)}.`,
        `readonly ${module}: ${pascalCase(module, "module")}`,
      ]),
    ),
    declare(
      "The dry runs, by module.",
      "PlanModules",
      writers.map(({ module, writes }) => [
        `Has dry runs of ${namesOf(writes)}.`,
        `readonly ${module}: ${pascalCase(module, "plans")}`,
      ]),
    ),
    ...modules.map(({ module, all }) =>
      declare(
        `The methods of \`github.${module}\`.`,
        pascalCase(module, "module"),
        all.map((entry) => method(entry, types.get(entry.name))),
      ),
    ),
    ...writers.map(({ module, writes }) =>
      declare(
        `The dry runs of \`github.plan.${module}\`, which send no write and ask nobody.`,
        pascalCase(module, "plans"),
        writes.map((entry) => method(entry, "CompletePlan")),
      ),
    ),
    ...[...shapes.values()].map(declareShape),
  ];
  return `${[head.join("\n"), ...declarations].join("\n\n")}\n`;
}
