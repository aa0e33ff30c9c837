import { ORIGIN_EVENTS } from "../../aws/edge/limits";
import { argument, listOf, quoted, say } from "../phrase";
import type { Rule } from "../rule";
import { KINDS, associationsIn, isInItsBlock } from "./associations";

export const edgeWrongEvent: Rule = {
  id: "edge-wrong-event",
  summary: "A function is associated with an event that it cannot run on",
  *check(model) {
    for (const association of associationsIn(model)) {
      const { distribution: subject, behavior, kind, block, event, related } = association;
      if (event === undefined || !isInItsBlock(association)) continue;
      const error = { severity: "error", subject, related } as const;
      const allowed = KINDS[kind].events;
      if (!allowed.includes(event)) {
        yield {
          ...error,
          at: block.get("event_type"),
          message: say`${behavior} has ${KINDS[kind].name} on ${quoted(event)}, where it cannot run`,
          fix: say`use ${listOf(allowed, "or")}${ORIGIN_EVENTS.includes(event) ? "; origin events need Lambda@Edge" : ""}`,
        };
      } else if (event.endsWith("-response") && block.get("include_body").boolean() === true) {
        yield {
          ...error,
          at: block.get("include_body"),
          message: say`${behavior} sets ${argument("include_body")} on ${event}, but only request events have a body`,
          fix: say`remove ${argument("include_body")}`,
        };
      }
    }
  },
};
