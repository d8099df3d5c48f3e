import type { Issue } from "./issue.js";
import { sameName, type World } from "./world.js";

/** The type of a project's field, with its choices if it has any. */
export type FieldSeed = "text" | "number" | "date" | { options: string[] } | { iterations: string[] };

/** What `sandbox.addProject` takes. */
export interface ProjectSeed {
  title?: string;
  public?: boolean;
  closed?: boolean;
  /** By name, beside the `Title` and `Status` that every project has. */
  fields?: Record<string, FieldSeed>;
}

/** A field of a project. */
export interface ProjectField {
  nodeId: string;
  name: string;
  dataType: string;
  choices: { id: string; name: string }[];
}

/** An item's place in a project. */
export interface ProjectRow {
  nodeId: string;
  project: Project;
  /** An issue or pull request, or a draft's title. */
  content: Issue | string;
  /** By the field's name. A select or an iteration holds the name of its choice. */
  values: Record<string, string | number>;
}

/** A project in the sandbox. */
export class Project {
  declare nodeId: string;
  /** @internal */
  readonly world: World;
  readonly owner: string;
  readonly number: number;
  title: string;
  public: boolean;
  closed: boolean;
  readonly fields: ProjectField[];
  readonly rows: ProjectRow[] = [];

  constructor(world: World, owner: string, seed: ProjectSeed = {}) {
    world.identify("PVT", this);
    this.world = world;
    this.owner = world.user(owner, "Organization").login;
    this.number = world.projects.filter((project) => sameName(project.owner, owner)).length + 1;
    this.title = seed.title ?? `Project ${this.number}`;
    this.public = seed.public ?? false;
    this.closed = seed.closed ?? false;
    const fields = { Title: "title", Status: { options: ["Todo", "In Progress", "Done"] }, ...seed.fields };
    this.fields = Object.entries<string | FieldSeed>(fields).map(([name, kind]) => {
      const [dataType, names] =
        typeof kind === "string"
          ? [kind.toUpperCase(), []]
          : "options" in kind
            ? ["SINGLE_SELECT", kind.options]
            : ["ITERATION", kind.iterations];
      const choices = names.map((choice) => ({
        id: world.identify("PVTO", {}).id.toString(16),
        name: choice,
      }));
      return world.identify("PVTF", { name, dataType, choices });
    });
    world.projects.push(this);
  }

  /** An item that is there already keeps its row. */
  add(content: Issue | string, values: ProjectRow["values"] = {}): ProjectRow {
    const known = typeof content === "string" ? undefined : this.rows.find((row) => row.content === content);
    const row = known ?? this.world.identify("PVTI", { project: this, content, values: {} });
    if (!known) this.rows.push(row);
    Object.assign(row.values, values);
    return row;
  }
}
