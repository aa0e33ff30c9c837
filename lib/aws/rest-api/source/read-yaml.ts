import { CST, Composer, Lexer, Parser, isAlias, isMap, isScalar, type ParsedNode, type YAMLMap } from "yaml";
import { isMembers, type Members } from "../document";
import type { Path } from "../../../model/types";
import { LIMITS, TOO_DEEP, TOO_MANY, isVersion, type SourceFile } from "./source";

/** What aliases may add to the text. A few of them can repeat one long string past any memory. */
const ALIASED_CHARACTERS = LIMITS.fileBytes;

/** The library's own check for duplicate keys is quadratic, and takes `200` and `"200"` for two keys. */
const OPTIONS = { schema: "core", merge: false, uniqueKeys: false, resolveKnownTags: false } as const;

export function readYaml(file: SourceFile): unknown {
  refuseFloods(file);
  const documents = [...new Composer(OPTIONS).compose(tokensOf(file), true, file.text.length)];
  for (const { errors, warnings } of documents) {
    const tag = warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (errors[0]) throw file.refuseSyntax(errors[0].pos[0], `this is not valid YAML (${errors[0].message})`);
    if (tag) {
      const problem = `the tag ${file.text.slice(...tag.pos)} means nothing to API Gateway`;
      throw file.refuseAt(tag.pos[0], problem, 'Write a placeholder such as "${name}", and give it in `values`');
    }
  }
  const [first, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second) throw file.refuseAt(second.range[0], "a second YAML document starts here", "Keep one in each file");
  return new Builder(file).build(first?.contents ?? null, []);
}

const LAYOUT = new Set(["space", "newline", "comment", null]);

/** Lexing is far cheaper than parsing, and each mark of one kind stands for another value. */
function refuseFloods(file: SourceFile): void {
  if (file.text.length <= LIMITS.values) return;
  const counts = new Map<string | null, number>();
  let offset = 0;
  for (const lexeme of new Lexer().lex(file.text)) {
    const kind = CST.tokenType(lexeme);
    // These three are signals that the text does not hold.
    if (kind !== "scalar" && kind !== "doc-mode" && kind !== "flow-error-end") offset += lexeme.length;
    if (LAYOUT.has(kind)) continue;
    const count = (counts.get(kind) ?? 0) + 1;
    if (count > LIMITS.values) throw file.refuseAt(offset, ...TOO_MANY);
    counts.set(kind, count);
  }
}

/** Stops at the nesting limit while parsing, before the composer recurses. */
function* tokensOf(file: SourceFile): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(file.text)) {
    yield* parser.next(lexeme);
    // The document and the scalar being read are on the stack too.
    if (parser.stack.length > LIMITS.nesting + 2) throw file.refuseAt(parser.offset - 1, ...TOO_DEEP);
  }
  yield* parser.end();
}

interface Anchor {
  /** Undefined while its own members are being read. */
  built?: { readonly value: unknown; readonly values: number; readonly characters: number };
}

/** Plain values from YAML's nodes. An alias shares its anchor's value, but counts as a copy of it. */
class Builder {
  private readonly anchors = new Map<string, Anchor>();
  private values = 0;
  private characters = 0;

  constructor(private readonly file: SourceFile) {}

  build(node: ParsedNode | null, at: Path): unknown {
    if (node === null) return null;
    if (isAlias(node)) return this.follow(node.source, node.range[0]);
    const { values, characters } = this;
    const anchor: Anchor = {};
    if (node.anchor) this.anchors.set(node.anchor, anchor);
    this.count(1, isScalar(node) ? node.source.length : 0, node.range[0]);

    let value: unknown;
    if (isScalar(node)) value = typeof node.value === "number" && isVersion(at) ? node.source : node.value;
    else if (isMap(node)) value = this.object(node, at);
    else {
      const list: unknown[] = (value = []);
      node.items.forEach((item, index) => this.file.add(list, index, this.build(item, [...at, index]), item.range[0]));
    }
    anchor.built = { value, values: this.values - values, characters: this.characters - characters };
    return value;
  }

  private object(node: YAMLMap.Parsed, at: Path): Members {
    const object: Members = {};
    const merged: Members[] = [];
    for (const pair of node.items) {
      const offset = pair.key.range[0];
      const key = this.key(pair.key);
      const value = this.build(pair.value, [...at, key]);
      if (key !== "<<" || !isScalar(pair.key) || pair.key.type !== "PLAIN") {
        this.file.add(object, key, value, offset);
        continue;
      }
      for (const part of [value].flat()) {
        if (!isMembers(part)) throw this.file.refuseAt(offset, "<< merges only mappings", "Give it an alias of one");
        merged.push(part);
      }
    }
    for (const part of merged) {
      for (const key of Object.keys(part).filter((name) => !Object.hasOwn(object, name))) {
        this.file.add(object, key, part[key], this.file.offsetOf(part, key) ?? node.range[0]);
      }
    }
    return object;
  }

  /** A key as it was typed, so that `200` is the status code "200". */
  private key(node: ParsedNode): string {
    const value = this.build(node, []);
    if (typeof value === "string") return value;
    if (isScalar(node)) return node.source;
    if (typeof value === "number" || typeof value === "boolean") return String(value);
    throw this.file.refuseAt(node.range[0], "this key is a list or a mapping", "Put it in quotes");
  }

  private follow(name: string, offset: number): unknown {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      throw this.file.refuseAt(offset, `the alias *${name} has no anchor above it`, "Add one, or quote the text");
    }
    if (!anchor.built) throw this.file.refuseAt(offset, `the alias *${name} is inside its own anchor`, "Use $ref");
    this.count(anchor.built.values, anchor.built.characters, offset);
    return anchor.built.value;
  }

  private count(values: number, characters: number, offset: number): void {
    this.values += values;
    this.characters += characters;
    if (this.values > LIMITS.values) throw this.file.refuseAt(offset, ...TOO_MANY);
    if (this.characters > this.file.text.length + ALIASED_CHARACTERS) {
      const problem = `aliases go past the limit of ${ALIASED_CHARACTERS / 2 ** 20} MiB of added text`;
      throw this.file.refuseAt(offset, problem, TOO_MANY[1]);
    }
  }
}
