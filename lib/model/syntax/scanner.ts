import { InputError } from "../input-error";
import { LIMITS } from "../limits";
import type { Comment } from "./ast";

const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const ASCII_IDENTIFIER = /[A-Za-z_][\w-]*/y;
const [TAB, LINE_FEED, RETURN, SPACE, HASH, STAR, SLASH] = [9, 10, 13, 32, 35, 42, 47];

/** A cursor over HCL text that knows about space, comments and lines. */
export class Scanner {
  offset = 0;
  /** Inside brackets, a line break is only space. */
  skipsNewlines = false;
  readonly comments: Comment[] = [];
  private depth = 0;
  private lastComment = -1;
  private countedLine: number;
  private lineStart = 0;
  private lineEnd: number;

  constructor(
    readonly text: string,
    readonly file: string,
    private readonly firstLine = 1,
  ) {
    this.countedLine = firstLine;
    this.lineEnd = this.endOfLine(0);
  }

  lineAt(offset = this.offset): number {
    if (this.firstLine === 0) return 0;
    if (offset < this.lineStart)
      [this.countedLine, this.lineStart, this.lineEnd] = [this.firstLine, 0, this.endOfLine(0)];
    while (offset > this.lineEnd && this.lineEnd < this.text.length) {
      this.countedLine++;
      this.lineStart = this.lineEnd + 1;
      this.lineEnd = this.endOfLine(this.lineStart);
    }
    return this.countedLine;
  }

  endOfLine(from: number): number {
    const end = this.text.indexOf("\n", from);
    return end < 0 ? this.text.length : end;
  }

  fail(reason: string, offset = this.offset): never {
    throw new InputError(reason, { file: this.file, line: this.lineAt(offset) });
  }

  expected(what: string): never {
    const next = this.text.codePointAt(this.offset);
    if (next === undefined) this.fail(`expected ${what}, but the text ends`, this.text.trimEnd().length);
    if (next === LINE_FEED) this.fail(`expected ${what}, but the line ends`);
    const shown =
      next > SPACE && next < 127
        ? JSON.stringify(String.fromCodePoint(next))
        : `the character U+${next.toString(16).toUpperCase().padStart(4, "0")}`;
    this.fail(`expected ${what}, but found ${shown}`);
  }

  /** Skips space and comments, and gives the next character; an empty string at the end. */
  peek(skipsNewlines = this.skipsNewlines): string {
    const { text } = this;
    while (this.offset < text.length) {
      const code = text.charCodeAt(this.offset);
      if (code === SPACE || code === TAB || (code === LINE_FEED && skipsNewlines)) this.offset++;
      else if (code === RETURN && text.charCodeAt(this.offset + 1) === LINE_FEED) this.offset++;
      else if (code === HASH) this.skipComment(1, this.endOfLine(this.offset), 0);
      else if (code !== SLASH) return text.charAt(this.offset);
      else if (text.charCodeAt(this.offset + 1) === SLASH) this.skipComment(2, this.endOfLine(this.offset), 0);
      else if (text.charCodeAt(this.offset + 1) === STAR) this.skipComment(2, text.indexOf("*/", this.offset + 2), 2);
      else return "/";
    }
    return "";
  }

  private skipComment(opening: number, end: number, closing: number): void {
    if (end < 0) this.fail('this comment is never closed with "*/"');
    // The parser looks ahead and comes back, so it may pass a comment twice.
    if (this.offset > this.lastComment) {
      this.lastComment = this.offset;
      const text = this.text.slice(this.offset + opening, end);
      this.comments.push({ text, line: this.lineAt(), endLine: this.lineAt(end) });
    }
    this.offset = end + closing;
  }

  sees(token: string): boolean {
    return this.peek() === token[0] && this.text.startsWith(token, this.offset);
  }

  accept(token: string): boolean {
    if (!this.sees(token)) return false;
    this.offset += token.length;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.expected(`"${token}"`);
  }

  /** Consumes what a sticky pattern matches just here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.text)) return undefined;
    const start = this.offset;
    this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  identifier(): string | undefined {
    this.peek();
    const start = this.offset;
    const name = this.match(ASCII_IDENTIFIER);
    if (!(this.text.charCodeAt(this.offset) > 127)) return name;
    this.offset = start;
    return this.match(IDENTIFIER);
  }

  name(): string {
    return this.identifier() ?? this.expected("a name");
  }

  keyword(word: string): boolean {
    if (!this.sees(word)) return false;
    const start = this.offset;
    if (this.identifier() === word) return true;
    this.offset = start;
    return false;
  }

  /** Goes one level deeper. Give the result to `leave`. */
  enter(skipsNewlines = this.skipsNewlines): boolean {
    if (++this.depth > LIMITS.nesting) this.fail(`this is nested more than ${LIMITS.nesting} levels deep`);
    const outer = this.skipsNewlines;
    this.skipsNewlines = skipsNewlines;
    return outer;
  }

  leave(outer: boolean): void {
    this.depth--;
    this.skipsNewlines = outer;
  }
}
