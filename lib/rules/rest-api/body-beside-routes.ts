import { inTerms, say, someOf } from "../phrase";
import type { Rule } from "../rule";
import { exists, restApisOf } from "./apis";
import { definitionsOf, type Definition } from "./definitions";

/** What an import in overwrite mode deletes. */
const OVERWRITTEN = [
  ...["resource", "method", "integration", "method_response", "integration_response"],
  ...["authorizer", "model", "request_validator", "gateway_response"],
];

function overwrites({ settings, isGiven }: Definition): boolean {
  const mode = settings.get("put_rest_api_mode");
  return isGiven && (mode.isAbsent || mode.string() === "overwrite");
}

export const bodyBesideRoutes: Rule = {
  id: "body-beside-routes",
  summary: "An API has both an OpenAPI body and per-route resources",
  *check(model) {
    for (const api of restApisOf(model)) {
      const parts = api.parts(...OVERWRITTEN).filter(exists);
      const definitions = parts.length > 0 ? definitionsOf(api).filter(overwrites) : [];
      const [definition] = definitions;
      // The parts may belong to an instance that has no body.
      if (!definition || definitions.length < (definition.resource.instances()?.length ?? Infinity)) continue;
      const move = "declare them in the document instead";
      const forget = "and take the resources out of the state, since deleting them would delete the new ones";
      yield {
        ...definition.locate([]),
        severity: "error",
        related: parts,
        message: "each change to the OpenAPI document deletes what other resources have added to the API",
        note: say`the import overwrites ${someOf(parts)}, and the deployment goes out without them`,
        fix: inTerms({
          hcl: `${move}, ${forget}`,
          typescript: `${move}, ${forget}`,
          construct: `declare them with the construct's methods and props, ${forget}`,
        }),
      };
    }
  },
};
