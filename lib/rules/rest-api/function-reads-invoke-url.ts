import { argument, say } from "../phrase";
import type { Rule } from "../rule";
import { URL_FROM_ID } from "./advice";
import { restApisOf } from "./apis";
import { routedFunctions, unaliased } from "./routed-functions";

export const functionReadsInvokeUrl: Rule = {
  id: "function-reads-invoke-url",
  summary: "A routed function reads another API's invoke_url",
  *check(model) {
    for (const api of restApisOf(model)) {
      const own = new Set(api.parts("stage", "deployment"));
      for (const routed of new Set([...routedFunctions(api)].flatMap(unaliased))) {
        // Its own API's URL is a dependency cycle, and is reported as one.
        const read = routed.body
          .references()
          .find(
            ({ to, attribute }) => attribute === "invoke_url" && to.type === "aws_api_gateway_stage" && !own.has(to),
          );
        if (!read || !model.createFirstVia(routed) || model.dependsOn(read.to, routed)) continue;
        yield {
          severity: "warning",
          subject: routed,
          at: routed.body.get(...read.at),
          related: [read.to],
          message: say`reading ${argument("invoke_url")} of ${read.to} spreads create-first from one API into the other`,
          note: say`${api.name} routes to this function, so it now waits for that whole API, where replacing a named resource fails with "already exists"`,
          fix: URL_FROM_ID,
        };
      }
    }
  },
};
