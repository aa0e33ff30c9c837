import type { TerraformResource, TerraformStack } from "cdktf";
import { CreateFirstGroup } from "cdktf-safe-aws";
import { PlainResource } from "../../../lib/terraform/plain-resource";
import { Widget } from "../../support/widget";
import type { StackCases } from "./stack-cases";

const override = (path: string, value: unknown) => (stack: TerraformStack) =>
  new Widget(stack, "a").resource.addOverride(path, value);
const error = (says: string, address = "aws_widget.widget_a") => [{ address, severity: "error" as const, says }];

function member(stack: TerraformStack): TerraformResource {
  const resource = new PlainResource(stack, "worker", "aws_instance", {});
  new CreateFirstGroup(stack, "fleet").add(resource);
  return resource;
}

export default {
  valid: {
    "an override of another argument": override("comment", "hello"),
    "an override that repeats the wiring": override("lifecycle.create_before_destroy", true),
    "ignoring another argument as well": override("lifecycle.ignore_changes", ["tags"]),
    "another lifecycle setting": override("lifecycle.prevent_destroy", true),
    "a new lifecycle on a group's member": (stack) => (member(stack).lifecycle = { ignoreChanges: "all" }),
  },
  invalid: {
    "create-first switched off": {
      build: override("lifecycle.create_before_destroy", false),
      finds: error("changes `lifecycle.createBeforeDestroy`, which undoes the wiring of Widget"),
    },
    "a lifecycle that is assigned anew, in one finding": {
      build: (stack) => (new Widget(stack, "a").resource.lifecycle = { preventDestroy: true }),
      finds: error("`lifecycle.createBeforeDestroy` and `lifecycle.ignoreChanges`"),
    },
    "a wired argument removed": { build: override("is_live", undefined), finds: error("changes `isLive`") },
    "an argument that must stay unset": { build: override("body", "{}"), finds: error("sets `body`") },
    "a wired argument ignored": {
      build: override("lifecycle.ignore_changes", ["is_live", "action[0].forward"]),
      finds: error("ignores changes to `isLive` and `action`"),
    },
    "everything ignored": { build: override("lifecycle.ignore_changes", "all"), finds: error("ignores changes to") },
    "an override on the stack": {
      build: (stack) => {
        new Widget(stack, "a");
        stack.addOverride("resource.aws_widget.widget_a.is_live", false);
      },
      finds: error("changes `isLive`"),
    },
    "another address": {
      build: (stack) => new Widget(stack, "a").resource.overrideLogicalId("mine"),
      finds: error("changes its address", "aws_widget.mine"),
    },
    "create-first switched off on a group's member": {
      build: (stack) => member(stack).addOverride("lifecycle.create_before_destroy", false),
      finds: error("undoes the wiring of CreateFirstGroup", "aws_instance.worker"),
    },
    "a barrier that no longer holds the members": {
      build: (stack) => {
        member(stack);
        stack.addOverride("resource.terraform_data.create_first_fleet.input", "nothing");
      },
      finds: error("changes `input`", "terraform_data.create_first_fleet"),
    },
  },
} satisfies StackCases;
