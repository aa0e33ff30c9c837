import type { Step } from "../syntax/ast";
import type { Datum } from "./datum";
import type { Evaluation } from "./evaluation";

/** What names and files mean in one module. */
export interface Environment {
  readonly evaluation: Evaluation;
  /** The value of a name such as `var`, and how many of the steps after it that took. */
  resolve(name: string, steps: readonly Step[]): readonly [Datum, number];
  /** Undefined when the file cannot be read. */
  readFile(path: string): string | undefined;
}

/** An environment, and the names that loops and repetition have bound. */
export interface Scope {
  readonly environment: Environment;
  readonly name?: string;
  readonly value?: Datum;
  readonly outer?: Scope;
}

export function bind(outer: Scope, name: string | undefined, value: Datum): Scope {
  return name === undefined ? outer : { environment: outer.environment, name, value, outer };
}

export function boundValue(scope: Scope, name: string): Datum | undefined {
  let inner: Scope | undefined = scope;
  while (inner && inner.name !== name) inner = inner.outer;
  return inner?.value;
}
