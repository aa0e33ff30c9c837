/** JSON text, with the line of every member. */
import { LIMITS } from "../limits";
import type { JsonSource } from "./json";
import { Scanner } from "./scanner";

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// eslint-disable-next-line no-control-regex -- JSON forbids these in a string
const STRING_PIECE = /[^"\\\x00-\x1f]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y;

export interface JsonDocument extends JsonSource {
  readonly json: unknown;
}

/** `JSON.parse` gives no lines, and drops all but the last of a repeated key, which Terraform reads as more blocks. */
export function parseJsonText(text: string, file: string): JsonDocument {
  const scanner = new Scanner(text.replace(/^\uFEFF/, ""), file);
  const lines = new Map<object, Map<string | number, number>>();

  function next(): string {
    scanner.match(SPACE);
    return scanner.text.charAt(scanner.offset);
  }

  function accept(character: string): boolean {
    const found = next() === character;
    if (found) scanner.offset++;
    return found;
  }

  function readString(): string {
    if (next() !== '"') scanner.expected("a name in double quotes");
    const start = scanner.offset++;
    while (scanner.text[scanner.offset] !== '"') {
      if (scanner.match(STRING_PIECE) === undefined) scanner.expected("valid JSON text or a closing quote");
    }
    const quoted = scanner.text.slice(start, ++scanner.offset);
    return quoted.includes("\\") ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
  }

  function readValue(depth: number): unknown {
    const first = next();
    if (first === '"') return readString();
    if (first !== "[" && first !== "{") return JSON.parse(scanner.match(SCALAR) ?? scanner.expected("a JSON value"));
    if (depth > LIMITS.nesting) scanner.fail(`this is nested more than ${LIMITS.nesting} levels deep`);
    scanner.offset++;
    const closing = first === "[" ? "]" : "}";
    const container = (first === "[" ? [] : Object.create(null)) as Record<string | number, unknown>;
    if (accept(closing)) return container;
    const memberLines = new Map<string | number, number>();
    lines.set(container, memberLines);
    do {
      next();
      const line = scanner.lineAt();
      const key = first === "[" ? memberLines.size : readString();
      if (first === "{" && !accept(":")) scanner.expected('":"');
      const value = readValue(depth + 1);
      if (memberLines.has(key) && typeof value === "object" && key !== "//") addRepeat(container, key, value, line);
      else container[key] = value;
      if (!memberLines.has(key)) memberLines.set(key, line);
    } while (accept(","));
    if (!accept(closing)) scanner.expected(`"," or "${closing}"`);
    return container;
  }

  function addRepeat(parent: Record<string, unknown>, key: string | number, value: unknown, line: number): void {
    const earlier = parent[key];
    const blocks: unknown[] = Array.isArray(earlier) ? earlier : [earlier];
    const blockLines = lines.get(blocks) ?? new Map<string | number, number>([[0, lineOf(parent, key)]]);
    for (const block of [value].flat()) blockLines.set(blocks.push(block) - 1, line);
    lines.set(blocks, blockLines);
    parent[key] = blocks;
  }

  function lineOf(parent: object, key: string | number): number {
    return lines.get(parent)?.get(key) ?? 1;
  }

  const json = readValue(0);
  if (next() !== "") scanner.expected("the end of the JSON");
  return { json, file, lineOf };
}
