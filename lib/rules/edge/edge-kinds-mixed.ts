import { VIEWER_EVENTS } from "../../aws/edge/limits";
import { say } from "../phrase";
import type { Rule } from "../rule";
import { behaviorsIn, isInItsBlock } from "./associations";

export const edgeKindsMixed: Rule = {
  id: "edge-kinds-mixed",
  summary: "A cache behavior has a CloudFront Function and Lambda@Edge on its viewer events",
  *check(model) {
    for (const all of behaviorsIn(model)) {
      const viewer = all.filter((it) => it.isCertain && VIEWER_EVENTS.includes(it.event ?? "") && isInItsBlock(it));
      const edge = viewer.find(({ kind }) => kind === "function");
      const lambda = viewer.find(({ kind }) => kind === "lambda");
      if (!edge?.event || !lambda?.event) continue;
      yield {
        severity: "error",
        subject: lambda.distribution,
        at: lambda.block,
        related: [...edge.related, ...lambda.related],
        message: say`${lambda.behavior} has a CloudFront Function on ${edge.event} and Lambda@Edge on ${lambda.event}`,
        note: "CloudFront allows only one kind of function across the two viewer events",
        fix: "use one kind on the viewer events, or move the Lambda@Edge function to a free origin event",
      };
    }
  },
};
