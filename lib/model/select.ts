/** `Value.select`: everything present at a dotted path. */
import type { Datum } from "./evaluate/datum";
import type { DatumValue } from "./value";

type Segment = string | RegExp;

const globs = new Map<string, readonly Segment[]>();

export function select(root: DatumValue, glob: string): DatumValue[] {
  const segments = globs.get(glob) ?? (glob === "" ? [] : glob.split(".").map(compile));
  globs.set(glob, segments);
  const found: DatumValue[] = [];
  visit(root, 0, false, { segments, found });
  return found;
}

interface Search {
  readonly segments: readonly Segment[];
  readonly found: DatumValue[];
}

/** An unknown value may hold any name, but a wildcard that matched inside it would only invent members. */
function visit(value: DatumValue, index: number, isSearching: boolean, search: Search): void {
  const { shape } = value.datum;
  const segment = search.segments[index];
  if (value.isAbsent) return;
  if (shape.kind === "list") {
    shape.items.forEach((item, position) => visit(value.child(item, position), index, isSearching, search));
  } else if (shape.kind === "choice" && shape.options.some(segment === undefined ? isList : isCollection)) {
    for (const option of shape.options)
      if (!option.shape.failed) visit(value.child(option), index, isSearching, search);
  } else if (segment === undefined) {
    search.found.push(value);
  } else if (segment === "**") {
    visit(value, index + 1, true, search);
    for (const member of membersMatching(value)) visit(member, index, true, search);
  } else if (typeof segment !== "string") {
    for (const member of membersMatching(value, segment)) visit(member, index + 1, false, search);
  } else if (shape.kind === "object" ? shape.entries.has(segment) || (shape.open && !isSearching) : !isSearching) {
    visit(value.get(segment), index + 1, false, search);
  }
}

function compile(segment: string): Segment {
  if (segment === "**" || !segment.includes("*")) return segment;
  return new RegExp(`^${segment.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`, "s");
}

function membersMatching(value: DatumValue, pattern?: RegExp): DatumValue[] {
  const { shape } = value.datum;
  if (shape.kind !== "object") return [];
  const members = [];
  for (const [key, member] of shape.entries) if (pattern?.test(key) ?? true) members.push(value.child(member, key));
  return members;
}

function isList({ shape }: Datum): boolean {
  return shape.kind === "list";
}

function isCollection(datum: Datum): boolean {
  return isList(datum) || datum.shape.kind === "object";
}
