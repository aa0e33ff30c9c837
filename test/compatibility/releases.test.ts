import { readFileSync } from "node:fs";
import * as library from "cdktf-safe-aws";
import { Construct } from "constructs";
import { checkedJson, newStack } from "../support/stack";
import { Release } from "./releases";

describe.each(Release.all())("the state of $version", (release) => {
  test("was made by its program as it stands", () => {
    expect(release.programHash).toBe(release.state.outputs.program_sha256.value);
  });

  test("holds the addresses that the program gives today", () => {
    const stack = newStack();
    release.build(stack);
    const today = Object.entries<object>(checkedJson(stack).resource).flatMap(([type, byName]) =>
      Object.keys(byName).map((name) => `${type}.${name}`),
    );
    const recorded = release.state.resources
      .filter(({ mode }) => mode === "managed")
      .map(({ type, name }) => `${type}.${name}`);
    expect(today.sort()).toEqual(recorded.sort());
  });

  test("names no folder or server of the machine that recorded it", () => {
    expect(readFileSync(release.stateFile, "utf8")).not.toMatch(
      /"\/(tmp|var|home|root|Users)\/|127\.0\.0\.1|localhost/,
    );
  });
});

test("every construct is in a recorded program", () => {
  const made = Release.all().flatMap((release) => {
    const stack = newStack();
    release.build(stack);
    return stack.node.findAll();
  });
  const constructs = Object.values(library).filter((exported) => exported.prototype instanceof Construct);
  expect(constructs.length).toBeGreaterThan(0);
  expect(constructs.filter((kind) => !made.some((it) => it instanceof kind)).map(({ name }) => name)).toEqual([]);
});
