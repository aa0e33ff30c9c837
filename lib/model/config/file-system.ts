import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { InputError } from "../input-error";
import { LIMITS } from "../limits";

/** All that the model needs of a disk. */
export interface FileSystem {
  /** The names of the files in a folder; undefined when there is no such folder. */
  list(directory: string): readonly string[] | undefined;
  /** Throws an InputError when the file cannot be read as text. */
  read(path: string): string;
  /** The same for every path to one folder. */
  canonical(path: string): string;
}

export class BinaryFileError extends InputError {}

const CAUSES = new Map([
  ["ENOENT", "no such file or folder"],
  ["ENOTDIR", "no such file or folder"],
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["ELOOP", "its symbolic links form a loop"],
]);

/** Runs a file operation, and turns its failure into an InputError. */
export function accessing<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(CAUSES.get(code) ?? `cannot be read (${code})`, { file: path });
  }
}

/** The text of a file in UTF-8, or in UTF-16 with a byte order mark. */
export function readText(path: string): string {
  const where = { file: path };
  const stats = accessing(path, () => statSync(path));
  if (stats.isDirectory()) throw new InputError("is a folder, not a file", where);
  if (stats.size > LIMITS.fileBytes) throw new InputError(`is larger than ${LIMITS.fileBytes / 2 ** 20} MB`, where);
  const bytes = accessing(path, () => readFileSync(path));
  const mark = bytes.toString("hex", 0, 2);
  const text = new TextDecoder(mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8").decode(bytes);
  if (text.includes("\0")) throw new BinaryFileError("is a binary file, not text", where);
  return text;
}

export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : undefined;
  } catch {
    return undefined;
  }
}

export const disk: FileSystem = {
  list(directory) {
    if (kindOf(directory) !== "folder") return undefined;
    return accessing(directory, () => readdirSync(directory, { withFileTypes: true }))
      .filter((entry) => entry.isFile() || (entry.isSymbolicLink() && kindOf(`${directory}/${entry.name}`) === "file"))
      .map((entry) => entry.name);
  },
  read(path) {
    // A configuration may name a device or a pipe, and reading one need never end.
    if (kindOf(path) !== "file") throw new InputError("no such file", { file: path });
    return readText(path);
  },
  canonical: (path) => (kindOf(path) ? realpathSync(path) : path),
};
