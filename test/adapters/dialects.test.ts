import Ajv from "ajv";
import { toDialect } from "hubkeep";
import { createCommandTool } from "hubkeep/node";
import { createActionTool, createReviewTools } from "hubkeep/toolsets";
import { describe, expect, it } from "vitest";
import { outputOf } from "../support/set-up.js";
import { handMade, REVIEW, world } from "./support/world.js";

function* walk(schema) {
  yield schema;
  for (const child of [...Object.values(schema.properties ?? {}), schema.items].filter(Boolean))
    yield* walk(child);
}

function nodesOf(dialect) {
  const { tools, github } = world({ policy: { writes: "on-request" } });
  const others = [
    createActionTool(github),
    ...createReviewTools(github),
    createCommandTool(github),
    handMade().tool,
  ];
  const schemas = [...tools, ...others].map(({ inputSchema }) => toDialect(inputSchema, dialect));
  return schemas.flatMap((schema) => [...walk(schema)]);
}

describe("toDialect", () => {
  it("gives a copy by default", () => {
    const { inputSchema } = handMade().tool;
    expect(toDialect(inputSchema)).toEqual(inputSchema);
    expect(toDialect(inputSchema).properties.target).not.toBe(inputSchema.properties.target);
    expect(() => toDialect(inputSchema, "strict")).toThrow(/"openai-strict"/);
  });

  it("closes every object and requires every field for OpenAI", () => {
    const objects = nodesOf("openai-strict").filter(({ type }) => type.includes("object"));
    expect(objects.length).toBeGreaterThan(5);
    for (const { properties, required, additionalProperties } of objects) {
      expect([required, additionalProperties]).toEqual([Object.keys(properties), false]);
    }
  });

  it("uses only the keywords that Gemini knows", () => {
    for (const node of nodesOf("gemini")) {
      expect(["type", "description", "enum", "items", "properties", "required"]).toEqual(
        expect.arrayContaining(Object.keys(node)),
      );
      expect(node.type).toEqual(node.enum ? "string" : expect.any(String));
    }
  });

  it.each(["openai-strict", "gemini"])("asks for a free-form object as text in %s", (dialect) => {
    const { type, description } = toDialect(handMade().tool.inputSchema, dialect).properties.flags;
    expect([[type].flat()[0], description]).toEqual(["string", expect.stringContaining("JSON object")]);
  });

  it("has a dispatch take its inputs as such text", async () => {
    const { repo, tool } = world({ policy: { writes: "allow" } });
    repo.commit("main", { ".github/workflows/deploy.yml": "on: workflow_dispatch\n" });
    repo.addWorkflow("deploy.yml", { dispatch: true, inputs: { target: { required: true } } });
    const dispatch = tool("ci.dispatch");
    expect(toDialect(dispatch.inputSchema, "gemini").properties.inputs.type).toBe("string");
    await outputOf(dispatch, { workflow: "deploy.yml", ref: "main", inputs: '{"target":"staging"}' });
    expect(repo.runs.at(-1)?.inputs).toEqual({ target: "staging" });
  });

  it("allows null for just the optional fields, and a tool takes that with no adapter", async () => {
    const { tools, review, pull } = world({ policy: { writes: "allow" } });
    const tool = tools.find(({ name }) => name === REVIEW);
    const schema = toDialect(tool.inputSchema, "openai-strict");
    const nulls = ({ required }) => Object.fromEntries(required.map((key) => [key, null]));
    const comment = { ...nulls(schema.properties.comments.items), path: "a.txt", line: 1, body: "Why?" };
    const input = { ...nulls(schema), ...review("Strict.").input, comments: [comment] };
    const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);

    expect([isValid(input), isValid({ ...input, number: null })]).toEqual([true, false]);
    await tool.call(input);
    expect(pull.threads).toMatchObject([{ path: "a.txt", line: 1 }]);
  });
});
