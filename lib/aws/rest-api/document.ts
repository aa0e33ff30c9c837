/** The shape of an OpenAPI 3 or Swagger 2 document, as API Gateway reads it. */
import type { Path } from "../../model/types";

export type Members = Record<string, unknown>;

export const INTEGRATION = "x-amazon-apigateway-integration";
export const POLICY = "x-amazon-apigateway-policy";
const ANY_METHOD = "x-amazon-apigateway-any-method";

/** What a route can answer. */
export const METHODS: readonly string[] = ["ANY", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"];

export interface Operation {
  readonly method: string;
  readonly path: string;
  /** Where it stands in the document. */
  readonly at: Path;
  readonly members: Members;
}

/** Whether a value is a plain object. It holds across realms, which Jest and `vm` make. */
export function isMembers(value: unknown): value is Members {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** An object's members; none for anything else. */
export function membersOf(value: unknown): [string, unknown][] {
  return isMembers(value) ? Object.entries(value) : [];
}

/** What stands at a path, or undefined. */
export function memberAt(value: unknown, ...path: Path): unknown {
  return path.reduce<unknown>(
    (parent, step) =>
      (isMembers(parent) || Array.isArray(parent)) && Object.hasOwn(parent, step)
        ? (parent as Members)[step]
        : undefined,
    value,
  );
}

/** The key of a method in a path item. */
export function operationKey(method: string): string {
  return method.toUpperCase() === "ANY" ? ANY_METHOD : method.toLowerCase();
}

const METHOD_OF_KEY = new Map(METHODS.map((method) => [operationKey(method), method]));

/** The method that a key of a path item stands for, if any. */
export function methodOfKey(key: string): string | undefined {
  return METHOD_OF_KEY.get(key);
}

export function modelsPath(document: Members): Path {
  return document.swagger ? ["definitions"] : ["components", "schemas"];
}

export function schemesPath(document: Members): Path {
  return document.swagger ? ["securityDefinitions"] : ["components", "securitySchemes"];
}

/** The members of `paths`, without its extensions. */
export function pathItemsOf(document: unknown): [string, unknown][] {
  return membersOf(memberAt(document, "paths")).filter(([path]) => !path.startsWith("x-"));
}

export function operationsOf(document: unknown): Operation[] {
  return pathItemsOf(document).flatMap(([path, item]) =>
    membersOf(item).flatMap(([key, members]) => {
      const method = methodOfKey(key);
      return method && isMembers(members) ? [{ method, path, at: ["paths", path, key], members }] : [];
    }),
  );
}

/** Objects whose keys are names that the author chose, so that `example` or `default` is no keyword in them. */
const NAME_MAPS = new Set([
  ...["paths", "responses", "headers", "parameters", "requestBodies", "content", "links", "callbacks"],
  ...["properties", "patternProperties", "definitions", "schemas", "securitySchemes", "securityDefinitions"],
]);
/** Keywords that hold sample data, in which nothing has a meaning. */
const DATA = new Set(["example", "examples", "default", "enum", "const", "x-example", "x-examples"]);

/** Calls `visit` for each object whose keys are keywords: schemas, operations, responses and so on. */
export function visitObjects(document: unknown, visit: (members: Members, at: Path) => void): void {
  const walk = (value: unknown, at: Path, keysAreNames: boolean): void => {
    if (Array.isArray(value)) return value.forEach((item, index) => walk(item, [...at, index], false));
    if (!isMembers(value)) return;
    if (!keysAreNames) visit(value, at);
    for (const [key, member] of Object.entries(value)) {
      if (typeof member !== "object" || (!keysAreNames && DATA.has(key))) continue;
      walk(member, [...at, key], !keysAreNames && NAME_MAPS.has(key));
    }
  };
  walk(document, [], false);
}

/** `paths["/orders"].get.responses`, for messages. */
export function pathInWords(at: Path): string {
  const step = (key: string | number): string =>
    typeof key === "string" && /^[A-Za-z_$][\w$-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return at.map(step).join("").replace(/^\./, "");
}
