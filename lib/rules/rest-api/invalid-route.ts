import { INTEGRATION, METHODS, memberAt, membersOf, methodOfKey, pathItemsOf } from "../../aws/rest-api/document";
import { BELOW_GREEDY, isGreedy, pathProblem, segmentProblem } from "../../aws/rest-api/paths";
import { UNKNOWN, isUnknown, printable } from "../../aws/rest-api/unknown";
import { quoted } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { restApisOf, type RestApi } from "./apis";
import { documentsOf, type Definition } from "./definitions";
import { membersOfKind, nodeOf } from "./route-resources";

export const invalidRoute: Rule = {
  id: "invalid-route",
  summary: "API Gateway does not take a route's path or method",
  *check(model) {
    for (const definition of documentsOf(model)) yield* inDocument(definition);
    for (const api of restApisOf(model)) yield* amongResources(api);
  },
};

function* inDocument({ document, locate }: Definition): Generator<Hazard> {
  for (const [path, item] of pathItemsOf(document)) {
    const shown = quoted(printable(path));
    // An unknown start may well bring the slash.
    const found = pathProblem(path.replace(new RegExp(`^${UNKNOWN}`), "/x").replaceAll(UNKNOWN, "x"));
    if (found) {
      const message = `AWS refuses the path ${shown}, which ${found.problem}`;
      yield { ...locate(["paths", path]), severity: "error", message, fix: found.fix };
    }
    for (const [key, operation] of membersOf(item)) {
      if (methodOfKey(key) || isUnknown(key) || memberAt(operation, INTEGRATION) === undefined) continue;
      yield {
        ...locate(["paths", path, key]),
        severity: "error",
        message: `${quoted(key)} on ${shown} is no method that API Gateway serves`,
        fix: `use one of ${METHODS.join(", ")}; a document has them in lower case, and ANY as x-amazon-apigateway-any-method`,
      };
    }
  }
}

function* amongResources(api: RestApi): Generator<Hazard> {
  const members = membersOfKind(api, "resource");
  const greedy = new Set(
    members.filter(({ body }) => isGreedy(body.get("path_part").string() ?? "")).map(({ id }) => id),
  );
  for (const { resource, body } of members) {
    const at = body.get("path_part");
    const part = at.string();
    if (part === undefined) continue;
    const found = segmentProblem(part) ?? (greedy.has(nodeOf(body.get("parent_id")) ?? "") ? BELOW_GREEDY : undefined);
    if (!found) continue;
    const message = `AWS refuses the path part ${quoted(part)}, which ${found.problem}`;
    yield { severity: "error", subject: resource, at, message, fix: found.fix };
  }
}
