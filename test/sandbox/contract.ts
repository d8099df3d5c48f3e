import { existsSync, readFileSync } from "node:fs";
import { Ajv, type ValidateFunction } from "ajv";
import formats from "ajv-formats";
import { cached } from "../../src/testing/collections.js";
import type { Json } from "../../src/testing/http/context.js";
import type { LoggedRequest } from "../../src/testing/http/log.js";

const DESCRIPTION = new URL("../../../shared/data/openapi.json", import.meta.url);

export const hasContract = existsSync(DESCRIPTION);

/** Query parameters that GitHub puts in its own links but does not describe. */
const UNDESCRIBED_QUERY: Record<string, string[]> = { "GET /repos/{owner}/{repo}/issues": ["after"] };

/** Where GitHub's answers differ from its description. Each matches a path in the body, then a message. */
const KNOWN_ERRATA = [
  // An outdated review comment has neither line nor position.
  /^(\/\d+)?\/(line|position) must be integer$/,
  // The head's repository is null once its fork is deleted.
  /^(\/\d+)?\/head\/repo must be object$/,
  // An upload that broke off is a `starter`, as the description of the upload itself says.
  /^(\/\d+)?(\/assets\/\d+)?\/state must be equal to one of the allowed values$/,
  // A notification about a run has no address for its subject.
  /^(\/\d+)?\/subject\/(latest_comment_)?url must be string$/,
  // A search hit without a description has a null body, like any other issue.
  /^\/items\/\d+\/body must be string$/,
];

/** OpenAPI 3.0 differs from JSON Schema in how it says "or null". */
function toJsonSchema(_: string, value: Json): Json {
  if (value?.nullable === undefined || typeof value.nullable !== "boolean") return value;
  const { nullable, ...schema } = value;
  if (!nullable) return schema;
  if (schema.type && !schema.enum && !schema.oneOf && !schema.allOf)
    return { ...schema, type: [schema.type, "null"] };
  return { if: { type: "null" }, else: schema };
}

function load() {
  const text = readFileSync(DESCRIPTION, "utf8").replaceAll('"#/components/', '"github#/components/');
  const description = JSON.parse(text, toJsonSchema);
  const [exact, coercing] = [false, true].map((coerceTypes) => {
    const options = {
      strict: false,
      allErrors: true,
      validateSchema: false,
      inlineRefs: false,
      logger: false,
    } as const;
    const ajv = new Ajv({ ...options, coerceTypes });
    formats.default(ajv, ["date-time", "uri", "email"]);
    return ajv.addSchema({ components: { schemas: description.components.schemas } }, "github");
  }) as [Ajv, Ajv];
  return { description, exact, coercing, validators: new Map<string, ValidateFunction>() };
}

let loaded: ReturnType<typeof load> | undefined;

function problemsOf(request: LoggedRequest): string[] {
  loaded ??= load();
  const { description, exact, coercing, validators } = loaded;
  const { route = "", status } = request;
  const [method = "", template = ""] = route.split(" ");
  const operation = description.paths[template]?.[method.toLowerCase()];
  if (!operation) return ["no such operation"];
  const follow = (item: Json) => {
    const [, , section, name] = item?.$ref?.split("/") ?? [];
    return section ? description.components[section][name] : item;
  };
  const validate = (part: string, schema: Json, value: unknown, ajv = exact) => {
    const validator = cached(validators, `${route} ${part}`, () => ajv.compile(schema));
    return (validator(value) ? [] : (validator.errors ?? []))
      .map(({ instancePath, message }) => `${instancePath} ${message}`)
      .filter((text) => !KNOWN_ERRATA.some((erratum) => erratum.test(text)))
      .map((text) => `${part}${text}`);
  };
  const problems: string[] = [];

  const parameters: Json[] = (operation.parameters ?? []).map(follow);
  const given: Json = { query: request.query, path: request.match?.params };
  for (const { name, in: place, required, schema } of parameters) {
    const value = given[place]?.[name];
    // Digits in an address fit both "integer" and "string".
    const lenient = schema?.oneOf ? { anyOf: schema.oneOf } : schema;
    if (value !== undefined) problems.push(...validate(`${place} ${name}`, lenient, value, coercing));
    else if (required && place === "query") problems.push(`query ${name} is required`);
  }
  const described = parameters.filter((each) => each.in === "query").map(({ name }) => name);
  for (const name of Object.keys(request.query)) {
    if (![...described, ...(UNDESCRIBED_QUERY[route] ?? [])].includes(name))
      problems.push(`query ${name} is unknown`);
  }

  const bodySchema = operation.requestBody?.content["application/json"]?.schema;
  if (request.body === undefined) {
    if (operation.requestBody?.required) problems.push("request body is required");
  } else if (!bodySchema) problems.push("request body is not expected");
  else {
    problems.push(...validate("request body", bodySchema, request.body));
    // The description allows any extra key, and GitHub ignores it, which would hide a misspelt one.
    const known = (bodySchema.else ?? bodySchema).properties;
    const extra = known ? Object.keys(request.body).filter((key) => !(key in known)) : [];
    problems.push(...extra.map((key) => `request body/${key} is unknown`));
  }

  if (request.faulted || status === 0) return problems;
  const response = follow(operation.responses[status]);
  // The description lists few of the refusals and redirects that any route can give, and its 422 omits bare strings.
  if (!response && status < 300) problems.push(`status ${status} is not described`);
  const schema = response?.content?.["application/json"]?.schema;
  const json = request.responseHeaders["content-type"]?.startsWith("application/json");
  const describedVersion = request.headers["x-github-api-version"] !== "2026-03-10";
  if (schema && json && describedVersion && status !== 422) {
    const object = template.endsWith("/contents/{path}") && request.headers.accept?.includes(".object");
    const chosen = (object && response.content["application/vnd.github.object"]?.schema) || schema;
    // One content answer can fit several of its alternatives, so `oneOf` is read as `anyOf`.
    const lenient = chosen.oneOf ? { anyOf: chosen.oneOf } : chosen;
    problems.push(...validate(`response ${status}${object ? " object" : ""}`, lenient, request.response));
  }
  return problems;
}

/** Every way in which these REST requests, and the answers to them, break GitHub's OpenAPI description. */
export function checkContract(requests: LoggedRequest[]): string[] {
  const problems = requests
    .filter(({ kind, match }) => kind === "rest" && !match?.isOwn)
    .flatMap((request) => problemsOf(request).map((problem) => `${request.line}: ${problem}`));
  return [...new Set(problems)];
}
