/** Quoted strings, heredocs, and the bare templates of Terraform JSON and `templatefile()`. */
import { type Expression, literal } from "./ast";
import { parseExpression, parseLoopHead } from "./expression";
import { Scanner } from "./scanner";

interface Text {
  readonly kind: "text";
  text: string;
}
type Tag = { readonly offset: number } & (
  | { readonly kind: "value" | "if"; readonly expression: Expression }
  | { readonly kind: "for"; readonly head: ReturnType<typeof parseLoopHead> }
  | { readonly kind: "else" | "endif" | "endfor" }
);
type Piece = Text | Tag;

const PLAIN_STRING = /"[^"\\\n$%]*"/y;
const QUOTED_TEXT = /[^"\\\n$%]+/y;
const LINE_TEXT = /[^\n$%]+/y;
const HEREDOC_OPENING = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U(?:000[\da-fA-F]|0010)[\da-fA-F]{4})/y;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

/** Parses text in which only `${` and `%{` are special. */
export function parseTemplate(text: string, file: string, firstLine = 1): Expression {
  if (!text.includes("${") && !text.includes("%{")) return literal(text);
  const scanner = new Scanner(text, file, firstLine);
  const pieces = new Pieces(scanner);
  while (scanner.offset < text.length) pieces.readLine();
  return pieces.toExpression();
}

export function parseQuoted(scanner: Scanner): Expression {
  const plain = scanner.match(PLAIN_STRING);
  if (plain !== undefined) return literal(plain.slice(1, -1));
  const start = scanner.offset++;
  const pieces = new Pieces(scanner);
  for (let next; (next = scanner.text.charAt(scanner.offset)) !== '"';) {
    if (next === "" || next === "\n") scanner.fail("this string is not closed on its line", start);
    if (next === "\\") pieces.addText(readEscape(scanner));
    else pieces.read(QUOTED_TEXT);
  }
  scanner.offset++;
  return pieces.toExpression();
}

function readEscape(scanner: Scanner): string {
  const escape = scanner.match(ESCAPE) ?? scanner.fail('this is not a valid escape; write a backslash as "\\\\"');
  return ESCAPED[escape.charAt(1)] ?? String.fromCodePoint(parseInt(escape.slice(2), 16));
}

export function parseHeredoc(scanner: Scanner): Expression {
  const start = scanner.offset;
  const opening = scanner.match(HEREDOC_OPENING) ?? scanner.fail('expected a name and a new line after "<<"');
  const marker = opening.replace(/^<<-?/, "").trimEnd();
  const pieces = new Pieces(scanner);
  for (;;) {
    if (scanner.offset >= scanner.text.length) scanner.fail(`this heredoc is never closed with ${marker}`, start);
    const end = scanner.endOfLine(scanner.offset);
    if (scanner.text.slice(scanner.offset, end).trim() === marker) {
      scanner.offset = end;
      break;
    }
    pieces.readLine();
  }
  if (opening.startsWith("<<-")) pieces.unindent();
  return pieces.toExpression();
}

/** A template as a flat list. Text is cut at line ends, because a strip marker reaches no further. */
class Pieces {
  private readonly pieces: Piece[] = [];
  private openText: Text | undefined;
  private stripsNext = false;
  private next = 0;

  constructor(private readonly scanner: Scanner) {}

  readLine(): void {
    const { scanner } = this;
    while (scanner.offset < scanner.text.length && scanner.text[scanner.offset] !== "\n") this.read(LINE_TEXT);
    if (scanner.offset === scanner.text.length) return;
    scanner.offset++;
    this.addText("\n");
    this.closeText();
  }

  read(plainText: RegExp): void {
    const { scanner } = this;
    const sign = scanner.text.charAt(scanner.offset);
    if (sign !== "$" && sign !== "%") return this.addText(scanner.match(plainText) ?? "");
    if (scanner.text[scanner.offset + 1] === "{") return this.readTag(sign);
    const isEscape = scanner.text.startsWith(`${sign}{`, scanner.offset + 1);
    scanner.offset += isEscape ? 3 : 1;
    this.addText(isEscape ? `${sign}{` : sign);
  }

  addText(text: string): void {
    if (this.openText) this.openText.text += text;
    else this.pieces.push((this.openText = { kind: "text", text }));
  }

  private closeText(): void {
    if (this.openText && this.stripsNext) this.openText.text = this.openText.text.trimStart();
    this.openText = undefined;
    this.stripsNext = false;
  }

  private readTag(sign: string): void {
    const { scanner } = this;
    const offset = scanner.offset;
    this.closeText();
    scanner.offset += 2;
    if (scanner.text[scanner.offset] === "~") {
      scanner.offset++;
      const last = this.pieces.at(-1);
      if (last?.kind === "text") last.text = last.text.trimEnd();
    }
    const outer = scanner.enter(true);
    this.pieces.push(
      sign === "$" ? { kind: "value", offset, expression: parseExpression(scanner) } : this.readDirective(offset),
    );
    this.stripsNext = scanner.accept("~}");
    if (!this.stripsNext) scanner.expect("}");
    scanner.leave(outer);
  }

  private readDirective(offset: number): Tag {
    const kind = this.scanner.identifier();
    if (kind === "if") return { kind, offset, expression: parseExpression(this.scanner) };
    if (kind === "for") return { kind, offset, head: parseLoopHead(this.scanner) };
    if (kind === "else" || kind === "endif" || kind === "endfor") return { kind, offset };
    return this.scanner.fail('expected if, else, endif, for or endfor after "%{"; write the text itself as "%%{"');
  }

  /** Removes the indentation that all lines share. Blank lines do not count. */
  unindent(): void {
    const lineStarts: Text[] = [];
    let shared = Infinity;
    let startsLine = true;
    for (const piece of this.pieces) {
      const endsLine = piece.kind === "text" && piece.text.endsWith("\n");
      if (startsLine && piece.kind !== "text") shared = 0;
      else if (startsLine && piece.kind === "text" && !(endsLine && piece.text.trim() === "")) {
        shared = Math.min(shared, piece.text.length - piece.text.trimStart().length);
        lineStarts.push(piece);
      }
      startsLine = endsLine;
    }
    for (const piece of lineStarts) piece.text = piece.text.slice(shared);
  }

  toExpression(): Expression {
    this.closeText();
    const [first] = this.pieces;
    // A lone interpolation keeps its value's type.
    if (this.pieces.length === 1 && first?.kind === "value") return first.expression;
    const template = this.sequence();
    const stray = this.pieces[this.next];
    if (stray && stray.kind !== "text") this.scanner.fail(`this %{ ${stray.kind} } closes nothing`, stray.offset);
    return template;
  }

  private sequence(): Expression {
    const parts: Expression[] = [];
    let text = "";
    for (let piece; (piece = this.pieces[this.next]);) {
      if (piece.kind === "else" || piece.kind === "endif" || piece.kind === "endfor") break;
      this.next++;
      if (piece.kind === "text") {
        text += piece.text;
        continue;
      }
      if (text) parts.push(literal(text));
      text = "";
      parts.push(piece.kind === "value" ? piece.expression : this.directive(piece));
    }
    if (parts.length === 0) return literal(text);
    if (text) parts.push(literal(text));
    return { kind: "template", parts };
  }

  private directive(tag: Tag): Expression {
    const outer = this.scanner.enter();
    const value = this.sequence();
    const no = tag.kind === "if" && this.take("else") ? this.sequence() : literal("");
    if (!this.take(`end${tag.kind}`)) this.scanner.fail(`this %{ ${tag.kind} } has no %{ end${tag.kind} }`, tag.offset);
    this.scanner.leave(outer);
    if (tag.kind === "if") return { kind: "conditional", test: tag.expression, yes: value, no };
    if (tag.kind !== "for") return value;
    return {
      kind: "join",
      loop: { kind: "for", ...tag.head, key: undefined, value, grouped: false, filter: undefined },
    };
  }

  private take(kind: string): boolean {
    const found = this.pieces[this.next]?.kind === kind;
    if (found) this.next++;
    return found;
  }
}
