import type { SafeConstruct } from "../terraform/safe-construct";
import { projectPathOf, readCodeFile } from "./code-file";

/** @internal */
export interface EdgeSource {
  /** JavaScript, which may hold tokens. */
  readonly text: string;
  /** Where findings point; the same on every machine. */
  readonly file?: string;
}

/** The JavaScript of a CloudFront Function. */
export class EdgeCode {
  /** Code as a string, published as given. It may be or hold a token, such as `Fn.file` or `Fn.templatefile` returns. */
  static fromInline(code: string): EdgeCode {
    return new EdgeCode(() => ({ text: code }));
  }

  /**
   * Code from a UTF-8 file, read at synth. A relative path starts at the working directory.
   * A byte order mark is dropped and CRLF becomes LF, so that every machine gets the same plan.
   */
  static fromFile(path: string): EdgeCode {
    return new EdgeCode((user) => ({ text: readCodeFile(user, path), file: projectPathOf(path) }));
  }

  private constructor(private readonly reader: (user: SafeConstruct) => EdgeSource) {}

  /** @internal Reads the code for a construct, which errors name. */
  read(user: SafeConstruct): EdgeSource {
    return this.reader(user);
  }
}
