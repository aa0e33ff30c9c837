/** Bounds on what is read, far above real use. docs/reading-terraform.md states them. */
export const LIMITS = {
  fileBytes: 64 * 1024 * 1024,
  /** Blocks, brackets and templates inside one another. */
  nesting: 200,
  /** Twice the nesting, since a block is two levels of a value: a list and an object. */
  valueDepth: 400,
  /** Members of one value, at all levels. Sixteen characters of text count as one. */
  valueSize: 2_000_000,
  /** Instances of one `count` or `for_each`. */
  instances: 50_000,
  moduleInstances: 10_000,
  moduleDepth: 50,
  resources: 200_000,
  /** Expressions evaluated and members built for one root module. */
  steps: 3_000_000,
} as const;

export function formatLimit(limit: number): string {
  return limit.toLocaleString("en-US");
}
