/** `# safe-aws:ignore RULE reason` comments. */
import { InputError } from "../input-error";
import type { Block, Comment } from "../syntax/ast";
import type { ParsedFile } from "../syntax/hcl";
import type { Suppression } from "../types";

const DIRECTIVE = /^[\s*#/]*safe-aws:ignore(?:\s+(\S+)(.*))?\s*$/s;
const COVERED = new Set(["resource", "data", "module"]);

export interface FileSuppressions {
  /** Those that cover nothing too. */
  readonly all: readonly Suppression[];
  readonly byBlock: ReadonlyMap<Block, readonly Suppression[]>;
}

/** A comment covers the top-level block that it is in, or else the next one. */
export function suppressionsIn({ comments, blocks }: ParsedFile, file: string): FileSuppressions {
  const all: Suppression[] = [];
  const byBlock = new Map<Block, Suppression[]>();
  let index = 0;
  for (const comment of comments) {
    if (!comment.text.includes("safe-aws:ignore")) continue;
    const found = directivesIn(comment, file);
    all.push(...found);
    while ((blocks[index]?.endLine ?? Infinity) < comment.line) index++;
    const block = blocks[index];
    if (!block || !COVERED.has(block.type)) continue;
    if (byBlock.get(block)?.push(...found) === undefined) byBlock.set(block, found);
  }
  return { all, byBlock };
}

function directivesIn(comment: Comment, file: string): Suppression[] {
  return comment.text.split("\n").flatMap((text, offset) => {
    const match = DIRECTIVE.exec(text);
    if (!match) return [];
    const source = { file, line: comment.line + offset };
    const [rule, reason] = [match[1], match[2]?.trim()];
    if (!rule || !reason) {
      const missing = rule ? "a reason" : "a rule and a reason";
      throw new InputError(`this comment needs ${missing}: safe-aws:ignore ${rule ?? "RULE"} why it is safe`, source);
    }
    return [{ rule, reason, source }];
  });
}
