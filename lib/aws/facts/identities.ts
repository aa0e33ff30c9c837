import type { Identity } from "./types";

/** A unique `name`. */
export function uniqueName(error: string, reported: Identity["reported"] = "always"): Identity {
  return { arguments: ["name"], name: "name", onClash: "refused", error, reported };
}

/** A unique `name` that the provider generates from `name_prefix`. */
export function prefixedName(error: string, reported: Identity["reported"] = "always"): Identity {
  return { ...uniqueName(error, reported), prefix: "name_prefix" };
}
