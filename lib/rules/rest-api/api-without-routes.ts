import { methodOfKey, pathItemsOf, isMembers, type Members } from "../../aws/rest-api/document";
import { isUnknown } from "../../aws/rest-api/unknown";
import type { Resource } from "../../model/types";
import { inTerms } from "../phrase";
import type { Rule } from "../rule";
import { exists, restApisOf } from "./apis";
import { definitionsOf } from "./definitions";

export const apiWithoutRoutes: Rule = {
  id: "api-without-routes",
  summary: "An API with no route is deployed",
  *check(model) {
    for (const api of restApisOf(model)) {
      const deployment = api.parts("deployment").find(exists);
      if (!api.resource || !deployment || api.parts("method").length > 0 || api.mayHaveUnseen("method")) continue;
      const definitions = definitionsOf(api);
      if (definitions.some(({ document }) => !document || mayHaveRoutes(document))) continue;
      if ([deployment, ...definitions.map(({ resource }) => resource)].some(awaitsItsCaller)) continue;
      const addOne = "add an operation to the API's document, or a method with its integration";
      yield {
        severity: "error",
        subject: api.resource,
        related: [deployment],
        message: "AWS refuses to deploy an API that has no route",
        fix: inTerms({ hcl: addOne, typescript: addOne, construct: "call `addRoute`, or give `openApi` an operation" }),
      };
    }
  },
};

/** A key that is no method, such as `trace`, counts too: another rule has more to say of it. */
function mayHaveRoutes(document: Members): boolean {
  if (isUnknown(document.paths) || Object.keys(document).some(isUnknown)) return true;
  return pathItemsOf(document).some(([, item]) => {
    if (!isMembers(item)) return isUnknown(item);
    return Object.entries(item).some(([key, value]) => key === "$ref" || methodOfKey(key) || isMembers(value));
  });
}

/** A module that is checked alone has empty defaults where its caller puts the routes. */
function awaitsItsCaller({ body, origin }: Resource): boolean {
  if (origin.kind === "construct") return false;
  return ["body", "triggers"].some((name) => [...body.get(name).inputs()].some((input) => input.startsWith("var.")));
}
