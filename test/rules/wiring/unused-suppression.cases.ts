import { TerraformStack } from "cdktf";
import { SafetyChecks } from "cdktf-safe-aws";
import { Widget } from "../../support/widget";
import type { StackCases } from "./stack-cases";

const accepted = { rule: "wiring-overridden", reason: "this widget is never replaced" };

export default {
  valid: {
    "a suppression that covers a finding": (stack) => {
      const widget = new Widget(stack, "a");
      widget.resource.addOverride("is_live", false);
      SafetyChecks.suppress(widget, accepted);
    },
    "one on the app, which another stack may need": (stack) => {
      new TerraformStack(stack.node.root, "other");
      SafetyChecks.suppress(stack.node.root, accepted);
    },
  },
  invalid: {
    "one on a resource": {
      build: (stack) => SafetyChecks.suppress(new Widget(stack, "a").resource, accepted),
      finds: [{ address: "aws_widget.widget_a", severity: "warning", says: '"wiring-overridden" covers no finding' }],
    },
    "one on a subtree, once": {
      build: (stack) => {
        new Widget(stack, "a");
        new Widget(stack, "b");
        SafetyChecks.suppress(stack, accepted);
      },
      finds: [{ address: "shop", severity: "warning", says: "remove the `SafetyChecks.suppress` call" }],
    },
    "one on an app with a single stack": {
      build: (stack) => SafetyChecks.suppress(stack.node.root, accepted),
      finds: [{ address: "shop", severity: "warning", says: "covers no finding" }],
    },
  },
} satisfies StackCases;
