import { argument, inTerms, say } from "../phrase";
import type { Rule } from "../rule";
import { USE_A_PUT } from "./advice";
import { restApisOf } from "./apis";
import { definitionsOf } from "./definitions";

export const routeOutlivesRemoval: Rule = {
  id: "route-outlives-removal",
  summary: "A route that is removed from the configuration is still served",
  *check(model) {
    for (const api of restApisOf(model)) {
      const definitions = definitionsOf(api);
      const merged = definitions.find(({ settings }) => settings.get("put_rest_api_mode").string() === "merge");
      if (merged) {
        const overwrite = say`remove ${argument("put_rest_api_mode")}, once the document holds every route and setting`;
        yield {
          severity: "warning",
          subject: merged.resource,
          at: merged.settings.get("put_rest_api_mode"),
          message: "a route that you remove from the document stays live, because a merge never deletes",
          fix: inTerms({ hcl: overwrite, typescript: say`use RedeployableRestApi, or ${overwrite}` }),
        };
        continue;
      }
      // Beside a body, the per-route resources are an error of their own.
      if (definitions.some(({ isGiven }) => isGiven) || api.parts("method").length === 0) continue;
      const deployment = api.parts("deployment").find((candidate) => model.createFirstVia(candidate));
      if (!deployment) continue;
      yield {
        severity: "warning",
        subject: deployment,
        message: say`a route that you remove from ${api.name} stays live until it is deployed once more`,
        note: "the new deployment is made before Terraform deletes the per-route resources, so it still holds them",
        fix: USE_A_PUT,
      };
    }
  },
};
