import type { Json, Subject } from "../../model/types";
import { argument, listOf, quoted, say } from "../phrase";
import type { Rule } from "../rule";

export interface Dependent {
  readonly subject: Subject;
  /** Its `depends_on`, as synthesized. */
  readonly dependsOn: readonly Json[];
}

/** What cdktf makes of a dependency in another stack. */
const CROSS_STACK = /^data\.terraform_remote_state\.cross-stack-reference-input-([^.]+)\.outputs\./;

export const dependsOnOtherStack: Rule<readonly Dependent[]> = {
  id: "depends-on-other-stack",
  summary: "`dependsOn` names something in another stack",
  *check(dependents) {
    // One of our constructs hands its `dependsOn` to several resources.
    const reported = new Set<string>();
    for (const { subject, dependsOn } of dependents) {
      const stacks = dependsOn.flatMap((entry) => (typeof entry === "string" && CROSS_STACK.exec(entry)?.[1]) || []);
      const user = (subject.origin.kind === "construct" && subject.origin.owner?.path) || subject.address;
      if (stacks.length === 0 || reported.has(user)) continue;
      reported.add(user);
      const names = listOf([...new Set(stacks)].sort().map(quoted));
      yield {
        severity: "error",
        subject,
        message: say`${argument("depends_on")} names something in another stack, ${names}, so Terraform refuses to plan`,
        note: "Terraform orders only what is in one state",
        fix: "remove that entry, and order the stacks with `stack.addDependency(other)`",
      };
    }
  },
};
