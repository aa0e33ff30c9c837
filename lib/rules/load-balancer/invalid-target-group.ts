import { instancesOf } from "../../aws/load-balancer/listener-rules";
import type { Value } from "../../model/types";
import type { Rule } from "../rule";
import { asHazards, outsideRange, tooLong, type Violation } from "./violations";

function* violationsOf(group: Value): Generator<Violation> {
  yield* tooLong(group.get("name"), "the name", 32);
  yield* tooLong(group.get("name_prefix"), "the name prefix", 6);
  yield* outsideRange(group.get("port"), "the port", 1, 65_535);
  yield* outsideRange(group.get("deregistration_delay"), "the deregistration delay in seconds", 0, 3600);
  const check = group.get("health_check");
  if (check.isAbsent) return;
  yield* outsideRange(check.get("interval"), "the health check's interval in seconds", 5, 300);
  yield* outsideRange(check.get("timeout"), "the health check's timeout in seconds", 2, 120);
  yield* outsideRange(check.get("healthy_threshold"), "the healthy threshold", 2, 10);
  yield* outsideRange(check.get("unhealthy_threshold"), "the unhealthy threshold", 2, 10);
}

export const invalidTargetGroup: Rule = {
  id: "invalid-target-group",
  summary: "A target group breaks one of AWS's limits",
  *check(model) {
    for (const group of model.ofType("aws_lb_target_group")) {
      for (const { body } of instancesOf(group)) yield* asHazards(group, violationsOf(body));
    }
  },
};
