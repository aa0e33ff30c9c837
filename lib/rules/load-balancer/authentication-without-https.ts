import { AUTHENTICATION_ACTIONS, actionsOfType } from "../../aws/load-balancer/actions";
import { actionListsOf } from "../../aws/load-balancer/listener-rules";
import { quoted } from "../phrase";
import type { Rule } from "../rule";
import { asHazards } from "./violations";

export const authenticationWithoutHttps: Rule = {
  id: "authentication-without-https",
  summary: "An authentication action is on a listener that is not HTTPS",
  *check(model) {
    for (const { resource, rule, actions, listener } of actionListsOf(model)) {
      const protocol = listener?.get("protocol").string();
      if (protocol === undefined || protocol.toUpperCase() === "HTTPS") continue;
      const [at] = actionsOfType(actions.items() ?? [], AUTHENTICATION_ACTIONS);
      const message = `AWS authenticates only on HTTPS, and this listener's protocol is ${quoted(protocol)}`;
      const fix = "authenticate on an HTTPS listener, and let the HTTP listener redirect to it";
      if (at) yield* asHazards(resource, [{ at, message, fix }], rule);
    }
  },
};
