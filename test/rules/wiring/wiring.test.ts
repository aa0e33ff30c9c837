import { findings } from "cdktf-safe-aws/testing";
import { findingAsText } from "../../../lib/report/text";
import { wiringRules } from "../../../lib/rules/wiring";
import { newStack } from "../../support/stack";
import type { StackCases } from "./stack-cases";

describe.each(wiringRules.map(({ id }) => id))("%s", (rule) => {
  const { valid, invalid } = jest.requireActual<{ default: StackCases }>(`./${rule}.cases`).default;

  test.each(Object.entries(valid))("accepts %s", (_, build) => {
    const stack = newStack();
    build(stack);
    expect(findings(stack)).toEqual([]);
  });

  test.each(Object.entries(invalid))("rejects %s", (_, { build, finds }) => {
    const stack = newStack();
    build(stack);
    const found = findings(stack);
    expect(found).toMatchObject(finds.map(({ address, severity }) => ({ rule, address, severity })));
    finds.forEach(({ says }, index) => expect(findingAsText(found[index]!)).toMatch(says));
  });
});
