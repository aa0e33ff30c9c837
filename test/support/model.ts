import { posix } from "node:path";
import type { FileSystem } from "../../lib/model/config/file-system";
import { Loader } from "../../lib/model/config/loader";
import { Configuration } from "../../lib/model/configuration";
import { InputError } from "../../lib/model/input-error";
import type { Model } from "../../lib/model/types";

/** The model of one `main.tf`, or of files by name: `.tf`, `.tf.json`, tfvars, local modules and what `file()` reads. */
export function modelOfHcl(source: string | Readonly<Record<string, string>>): Model {
  const files = new Map(Object.entries(typeof source === "string" ? { "main.tf": source } : source));
  const canonical = (path: string) => posix.join(path, ".").replace(/\/$/, "");
  const memory: FileSystem = {
    canonical,
    list: (directory) =>
      [...files.keys()]
        .filter((file) => posix.dirname(file) === canonical(directory))
        .map((file) => posix.basename(file)),
    read(file) {
      const text = files.get(file);
      if (text === undefined) throw new InputError("no such file", { file });
      return text;
    },
  };
  const loader = new Loader(memory);
  const root = loader.folder(".");
  if (!root) throw new Error("modelOfHcl needs a .tf or .tf.json file in the root");
  return new Configuration(root, { loader, directories: ["."], variables: loader.variables("."), strict: true });
}
