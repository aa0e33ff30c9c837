import { SsmParameter } from "@cdktf/provider-aws/lib/ssm-parameter";
import { Fn, TerraformCount, TerraformIterator, type TerraformResource, type TerraformStack, Token } from "cdktf";
import { CreateFirstGroup } from "cdktf-safe-aws";
import type { Build, Serving, Story } from "../harness";

/** Members by their key. A member is replaced when its name changes. */
export type Members = Readonly<Record<string, string>>;

export type Shape = (stack: TerraformStack, members: Members) => TerraformResource[];

const parameter = { type: "String", value: "up" };

export const shapes = {
  count(stack, members) {
    const names = Object.values(members);
    const count = TerraformCount.of(names.length);
    // One spare name, since Terraform rejects element() of an empty list even with a count of 0.
    const name = Token.asString(Fn.element([...names, "spare"], count.index));
    return [new SsmParameter(stack, "members", { ...parameter, count, name })];
  },
  for_each(stack, members) {
    const forEach = TerraformIterator.fromMap(members);
    return [new SsmParameter(stack, "members", { ...parameter, forEach, name: forEach.value })];
  },
  "separate resources": (stack, members) =>
    Object.entries(members).map(([key, name]) => new SsmParameter(stack, key, { ...parameter, name })),
} satisfies Record<string, Shape>;

export const grouped =
  (shape: Shape, members: Members, id = "fleet", movedFrom?: string): Build =>
  (stack) =>
    new CreateFirstGroup(stack, id, { movedFrom }).add(shape(stack, members));

/** `create_before_destroy` on each member, and no barrier. */
export const createFirstOnly =
  (shape: Shape, members: Members): Build =>
  (stack) => {
    for (const member of shape(stack, members)) member.lifecycle = { createBeforeDestroy: true };
  };

/** Probes which set of members is whole, the later one if both are. Anything less is a gap. */
export function probeFleet(
  t: Story,
  sets: Record<string, Members>,
  namesOf = (serving: Serving): string[] => Object.keys(serving.ssm),
): void {
  t.probe("fleet", (serving) => {
    const names = namesOf(serving);
    const whole = Object.keys(sets).findLast((set) => Object.values(sets[set]).every((name) => names.includes(name)));
    return whole ?? `only [${names}]`;
  });
}
