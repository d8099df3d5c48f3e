import type { SyntaxNode } from "@lezer/common";
import type { Found } from "./types.js";

type TextOf = (node: SyntaxNode | null | undefined) => string;

/** Says what a node of one type defines, if anything. */
export type Rule = (node: SyntaxNode, textOf: TextOf) => Pick<Found, "kind" | "name" | "owner"> | undefined;

/** By the type of node. */
export type NodeRules = Record<string, Rule>;

/** A definition whose name is its child of the first of these types that it has. */
export function named(kind: string, ...types: string[]): Rule {
  return (node, textOf) => ({ kind, name: textOf(types.map((type) => node.getChild(type)).find(Boolean)) });
}

export function when(holds: (node: SyntaxNode) => unknown, rule: Rule): Rule {
  return (node, textOf) => (holds(node) ? rule(node, textOf) : undefined);
}

/** The type of the nearest node around this one that has any of these types. */
export function enclosingType(node: SyntaxNode, ...types: string[]): string | undefined {
  let outer = node.parent;
  while (outer && !types.includes(outer.name)) outer = outer.parent;
  return outer?.name;
}
