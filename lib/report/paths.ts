import { relative, sep } from "node:path";

/** `path` as seen from `folder`, spelled the same on every system. */
export function relativePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/") || ".";
}
