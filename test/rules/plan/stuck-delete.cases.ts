import { CREATE_FIRST, distribution, edgeFunction, forward, group, lambda, rule, runs } from "./parts";
import type { PlanCases } from "./plan-cases";

const site = (suffix: string, ...more: string[]) =>
  edgeFunction("f", `name = "\${var.name}-${suffix}"`, ...more) + distribution(runs("f"));
const routed = (...more: string[]) => group("web", ...more) + rule("a", 1, forward("web"));
const atEdge = (...more: string[]) =>
  lambda("function_name = var.name\npublish = true", CREATE_FIRST, ...more) +
  distribution(
    'lambda_function_association {\nevent_type = "origin-request"\nlambda_arn = aws_lambda_function.f.qualified_arn\n}',
  );

export default {
  valid: {
    "a rename that is create-first": { before: site("1", CREATE_FIRST), after: site("2", CREATE_FIRST) },
    "a removal whose create-first is in the state": { before: routed(CREATE_FIRST), after: rule("a", 1) },
    "a group that goes together with its rule": { before: routed(), after: "" },
    "a Lambda@Edge function that is left behind": { before: atEdge("skip_destroy = true"), after: distribution() },
  },
  invalid: {
    "a renamed function": {
      before: site("1"),
      after: site("2"),
      finds: [
        {
          address: "aws_cloudfront_function.f",
          severity: "error",
          says: /FunctionInUse.*aws_cloudfront_distribution.site.*create_before_destroy = true/s,
        },
      ],
    },
    "a new port for a group with a fixed name": {
      before: routed("name = var.name"),
      after: routed("name = var.name", "port = 81"),
      finds: [
        { address: "aws_lb_target_group.web", severity: "error", says: /ResourceInUse.*, and use `name_prefix`/s },
      ],
    },
    "a removal whose create-first is not in the state": {
      before: routed(),
      after: rule("a", 1),
      needsState: true,
      finds: [{ address: "aws_lb_target_group.web", severity: "error", says: "the state does not record" }],
    },
    "a removal whose create-first comes only with this plan": {
      before: group("web", "count = 1") + rule("a", 1, forward("web[0]")),
      after: group("web", "count = 0", CREATE_FIRST) + rule("a", 1),
      needsState: true,
      finds: [{ address: "aws_lb_target_group.web[0]", severity: "error", says: "keep it for one apply" }],
    },
    "a removal that its user ignores": {
      before: routed(CREATE_FIRST),
      after: rule("a", 1, "lifecycle { ignore_changes = [action] }"),
      finds: [{ address: "aws_lb_target_group.web", severity: "error", says: "this plan does not change that" }],
    },
    "a Lambda@Edge function, even create-first": {
      before: atEdge(),
      after: distribution(),
      finds: [{ address: "aws_lambda_function.f", severity: "error", says: "skip_destroy = true" }],
    },
  },
} satisfies PlanCases;
