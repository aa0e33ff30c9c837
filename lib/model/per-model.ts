import type { Model } from "./types";

/** An analysis that several rules need, and that runs once for each model. */
export function perModel<T extends object>(analyse: (model: Model) => T): (model: Model) => T {
  const results = new WeakMap<Model, T>();
  return (model) => {
    const result = results.get(model) ?? analyse(model);
    results.set(model, result);
    return result;
  };
}
