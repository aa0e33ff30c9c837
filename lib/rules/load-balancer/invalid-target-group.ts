import { instancesOf } from "../../model/instances";
import type { Value } from "../../model/types";
import { quoted } from "../phrase";
import type { Rule } from "../rule";
import { asHazards, outsideRange, tooLong, type Violation } from "./violations";

function* malformed(at: Value, what: string, form: RegExp, edges: string): Generator<Violation> {
  const text = at.string();
  if (!text || form.test(text)) return;
  const fix = `use only letters, digits and hyphens, and no hyphen at ${edges}`;
  yield { at, message: `${what} is ${quoted(text)}, which AWS refuses`, fix };
}

function* violationsOf(group: Value): Generator<Violation> {
  yield* tooLong(group.get("name"), "the name", 32);
  yield* tooLong(group.get("name_prefix"), "the name prefix", 6);
  yield* malformed(group.get("name"), "the name", /^(?!-)[a-z\d-]+(?<!-)$/i, "either end");
  yield* malformed(group.get("name_prefix"), "the name prefix", /^(?!-)[a-z\d-]+$/i, "the start");
  yield* outsideRange(group.get("port"), "the port", 1, 65_535);
  yield* outsideRange(group.get("deregistration_delay"), "the deregistration delay in seconds", 0, 3600);
  const check = group.get("health_check");
  if (check.isAbsent) return;
  yield* outsideRange(check.get("interval"), "the health check's interval in seconds", 5, 300);
  yield* outsideRange(check.get("timeout"), "the health check's timeout in seconds", 2, 120);
  yield* outsideRange(check.get("healthy_threshold"), "the healthy threshold", 2, 10);
  yield* outsideRange(check.get("unhealthy_threshold"), "the unhealthy threshold", 2, 10);
  const [interval, timeout] = [check.get("interval").number(), check.get("timeout").number()];
  if (interval === undefined || timeout === undefined) return;
  // Only a Network Load Balancer's group may have the two equal.
  if (timeout > interval || (timeout === interval && /^https?$/i.test(group.get("protocol").string() ?? ""))) {
    const message = `the health check's timeout of ${timeout} seconds does not end before its interval of ${interval}`;
    yield { at: check.get("timeout"), message, fix: "make the timeout shorter than the interval" };
  }
}

export const invalidTargetGroup: Rule = {
  id: "invalid-target-group",
  summary: "A target group breaks one of AWS's limits",
  *check(model) {
    for (const group of model.ofType("aws_lb_target_group")) {
      for (const { body } of instancesOf(group)) yield* asHazards(group, violationsOf(body));
    }
    for (const target of model.ofType("aws_lb_target_group_attachment")) {
      for (const { body } of instancesOf(target)) {
        // The provider takes 0 for no port.
        const port = body.get("port");
        if (port.number() !== 0) yield* asHazards(target, outsideRange(port, "a target's port", 1, 65_535));
      }
    }
  },
};
