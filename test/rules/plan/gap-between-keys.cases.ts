import { barrier, block, CREATE_FIRST, group, targets } from "./parts";
import type { PlanCases } from "./plan-cases";

const [A, B, C] = ["10.0.0.1", "10.0.0.2", "10.0.0.3"];
const fleet = (addresses: string[], ...more: string[]) => group("web") + targets(addresses, ...more);
const first = `aws_lb_target_group_attachment.web["${A}"]`;
const workers = (key: string) => block("terraform_data", "worker", `for_each = toset(["${key}"])`);

export default {
  valid: {
    "a swap behind a barrier": {
      before: fleet([A], CREATE_FIRST) + barrier,
      after: fleet([B], CREATE_FIRST) + barrier,
    },
    "keys that are only added": { before: fleet([A]), after: fleet([A, B]) },
    "keys that are only removed": { before: fleet([A, B]), after: fleet([B]) },
  },
  invalid: {
    "a swap with create-first alone": {
      before: fleet([A], CREATE_FIRST),
      after: fleet([B], CREATE_FIRST),
      finds: [{ address: first, severity: "error", says: /nothing in the state waits.*CreateFirstGroup/s }],
    },
    "a swap in the apply that brings the wiring": {
      before: fleet([A]),
      after: fleet([B], CREATE_FIRST) + barrier,
      finds: [{ address: first, severity: "error", says: `before aws_lb_target_group_attachment.web["${B}"] exists` }],
    },
    "a barrier over members that are not create-first": {
      before: fleet([A]) + barrier,
      after: fleet([B], CREATE_FIRST) + barrier,
      needsState: true,
      finds: [{ address: first, severity: "error", says: "the state does not record" }],
    },
    "a swap that leaves a target, as a warning": {
      before: fleet([A, C]),
      after: fleet([B, C]),
      finds: [{ address: first, severity: "warning", says: "add the new keys in one apply" }],
    },
    "a swap of any other type, as a warning": {
      before: workers("a"),
      after: workers("b"),
      finds: [{ address: 'terraform_data.worker["a"]', severity: "warning", says: 'terraform_data.worker["b"]' }],
    },
  },
} satisfies PlanCases;
