/** Refuses what is no API definition, and writes out what API Gateway would miss. */
import { Token } from "cdktf";
import {
  INTEGRATION,
  isMembers,
  memberAt,
  membersOf,
  methodOfKey,
  operationsOf,
  pathItemsOf,
  type Members,
} from "../../aws/rest-api/document";
import { referencesOf, targetOf } from "../../aws/rest-api/references";
import type { Path } from "../../model/types";
import { hasTokens } from "../../terraform/text";
import { copyOf } from "./fill-in";
import { LIMITS, type Source } from "../../aws/rest-api/source/source";

/** Changes `document`, which must be our own copy. */
export function prepare(document: unknown, source: Source): Members {
  if (!isMembers(document) || (document.openapi ?? document.swagger) === undefined) {
    throw source.refuse([], "this is not an OpenAPI document", 'Start it with openapi: "3.0.1" or swagger: "2.0"');
  }
  checkVersion(document, source);
  checkReferences(document, source);
  document.paths ??= {};
  requireMembers(document, ["paths"], source);
  for (const [path] of pathItemsOf(document)) preparePathItem(document, path, source);

  for (const { members } of operationsOf(document)) {
    // API Gateway ignores the root's, which would leave the route open. `security: []` opts out.
    if (document.security !== undefined) members.security ??= copyOf(document.security);
    quoteStatusCodes(memberAt(members, INTEGRATION, "responses"));
  }
  quoteStatusCodes(document["x-amazon-apigateway-gateway-responses"]);
  return document;
}

function checkVersion(document: Members, source: Source): void {
  const key = document.openapi === undefined ? "swagger" : "openapi";
  if (document[key] === 2) document[key] = "2.0";
  const version = document[key];
  if (typeof version === "string" && (key === "swagger" ? /^2\.0$/ : /^3\.\d/).test(version)) return;
  const problem = `${key} ${JSON.stringify(version)} is neither OpenAPI 3 nor Swagger 2`;
  throw source.refuse([key], problem, 'Write openapi: "3.0.1" or swagger: "2.0"');
}

function checkReferences(document: Members, source: Source): void {
  for (const { text, at, target } of referencesOf(document)) {
    if (hasTokens(text)) continue;
    const refuse = (problem: string, fix: string): Error =>
      source.refuse([...at, "$ref"], `$ref ${JSON.stringify(text)} ${problem}`, fix);
    if (!target) {
      throw refuse("points outside the document", "Bundle the files into one, and start each $ref with #/");
    }
    const leadsIntoToken = target.some((_, end) => isUnknown(memberAt(document, ...target.slice(0, end))));
    if (memberAt(document, ...target) === undefined && !leadsIntoToken) {
      throw refuse("points to nothing", "Add what it names, or correct it");
    }
  }
}

/** Writes out a path item that is a `$ref`, so that its operations get their security and integrations too. */
function preparePathItem(document: Members, path: string, source: Source): void {
  const at = ["paths", path];
  const paths = document.paths as Members;
  paths[path] ??= {};
  for (let hops = 0; ; hops++) {
    const { $ref: reference, ...own } = requireMembers(document, at, source);
    if (typeof reference !== "string") break;
    const target = memberAt(document, ...(targetOf(reference) ?? [reference]));
    if (!isMembers(target) || hops === LIMITS.nesting) {
      throw source.refuse(at, `$ref ${JSON.stringify(reference)} leads to no path item`, "Write the operations here");
    }
    paths[path] = { ...copyOf(target), ...own };
  }
  for (const [key] of membersOf(paths[path])) {
    if (methodOfKey(key)) requireMembers(document, [...at, key], source);
  }
}

/** Routes must be known at synth: a token could hide one from the root's `security`. */
function requireMembers(document: Members, at: Path, source: Source): Members {
  const value = memberAt(document, ...at);
  const name = JSON.stringify(at.at(-1));
  if (isUnknown(value)) {
    throw source.refuse(at, `${name} is a token, so its routes are not known`, "Use tokens only inside an operation");
  }
  if (isMembers(value)) return value;
  throw source.refuse(at, `${name} must be an object`, "Check what follows it, and its indentation");
}

function isUnknown(value: unknown): boolean {
  return value !== undefined && value !== null && Token.isUnresolved(value);
}

function quoteStatusCodes(responses: unknown): void {
  for (const [, response] of membersOf(responses)) {
    if (isMembers(response) && typeof response.statusCode === "number") {
      response.statusCode = String(response.statusCode);
    }
  }
}
