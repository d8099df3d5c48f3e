import { type NamedOperation, toolName } from "../../src/define/named.js";
import { operations, registry } from "../../src/operations/registry.js";
import { row, tableHead } from "../../src/render/markdown.js";
import { type Shape, shapesOf } from "./inputs.js";

const INTRODUCTION = `# Operations

<!-- Written by \`npm run generate\` from the operation registry. Edit the operations instead. -->

Each operation is a method of the client and a tool, with the same input. A write also has a dry run under \`github.plan\`.

- Every input takes \`repo\` (\`owner/name\`, by default the client's \`defaultRepo\`), unless its table says otherwise.
- **Permissions** are the actions and resources of [the permission language](permission-language.md).
- **Token** is what a fine-grained token or a GitHub App needs, beside Metadata: read. A classic token needs the \`repo\` scope, and \`workflow\` to commit a workflow file.
- Actions' own \`GITHUB_TOKEN\` cannot have Workflows or Members. Pushes and pull requests made with it start no CI, so use an App's token where checks must run.
- The \`read\` preset holds every read, and \`all\` holds everything.`;

function fieldTable({ fields }: Shape, skipped?: string): string | false {
  const rows = fields
    .filter(({ name }) => name !== skipped)
    .map(({ name, type, isRequired, description }) =>
      row([
        `\`${name}\`${isRequired ? " (required)" : ""}`,
        `\`${type.replaceAll("readonly ", "")}\``,
        description,
      ]),
    );
  return rows.length > 0 && [tableHead(["Field", "Type", "Meaning"]), ...rows].join("\n");
}

function describe(entry: NamedOperation): string {
  const {
    description,
    details,
    access,
    tokenScopes,
    presets = [],
    inCore = true,
    kind,
    spansRepos,
    input,
  } = entry.operation;
  const [own, ...inner] = shapesOf(entry);
  const code = (names: readonly string[], separator: string): string =>
    names.map((name) => `\`${name}\``).join(separator);
  const permissions = access.map((choices) => code([choices].flat(), " or ")).join(", and ");
  const summary = [
    `- Tool: \`${toolName(entry)}\`, in ${code([...presets, inCore ? "core" : "all"], ", ")}`,
    `- Permissions: ${permissions || "none"}`,
    `- Token: ${tokenScopes}`,
    ...("repo" in input.shape ? [] : ["- Takes no `repo`."]),
  ];
  return [
    `### \`${entry.name}\`${kind === "write" ? " (write)" : ""}`,
    [description, details].filter(Boolean).join(" "),
    summary.join("\n"),
    fieldTable(own, spansRepos ? undefined : "repo"),
    ...inner.flatMap((shape) => [`\`${shape.name}\`: ${shape.description}`, fieldTable(shape)]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function generateReference(): string {
  const modules = Object.keys(registry).flatMap((module) => [
    `## ${module}`,
    ...operations.filter((entry) => entry.module === module).map(describe),
  ]);
  return `${[INTRODUCTION, ...modules].join("\n\n")}\n`;
}
