import { pathItemsOf } from "../../aws/rest-api/document";
import { isGreedy, isVariable, pathProblem, segmentsOf } from "../../aws/rest-api/paths";
import { UNKNOWN, isUnknown } from "../../aws/rest-api/unknown";
import { quoted, say } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { restApisOf, type RestApi } from "./apis";
import { documentsOf, type Definition } from "./definitions";
import { membersOfKind, nodeOf, repeatsOf, type Member } from "./route-resources";

export const pathVariableClash: Rule = {
  id: "path-variable-clash",
  summary: "Two path variables stand under one parent",
  *check(model) {
    for (const definition of documentsOf(model)) yield* inDocument(definition);
    for (const api of restApisOf(model)) yield* amongResources(api);
  },
};

function clash(second: string, first: string): Pick<Hazard, "severity" | "message" | "fix"> {
  return {
    severity: "error",
    message: `AWS refuses ${quoted(second)} beside ${quoted(first)}: a path can have only one variable child`,
    fix:
      isGreedy(first) === isGreedy(second)
        ? `use one name for both, and rename its request parameters with it`
        : "put the greedy variable below the other, as in /{id}/{proxy+}, or give one a fixed segment before it",
  };
}

function* inDocument({ document, locate }: Definition): Generator<Hazard> {
  const variableBelow = new Map<string, { segment: string; path: string }>();
  const reported = new Set<string>();
  for (const [path] of pathItemsOf(document)) {
    if (pathProblem(path.replaceAll(UNKNOWN, "x"))) continue;
    let parent = "";
    for (const segment of segmentsOf(path)) {
      if (isUnknown(segment)) break;
      const first = variableBelow.get(parent) ?? { segment, path };
      if (isVariable(segment)) variableBelow.set(parent, first);
      parent = `${parent}/${segment}`;
      if (!isVariable(segment) || first.segment === segment) continue;
      const note = `the paths are ${quoted(first.path)} and ${quoted(path)}`.replaceAll(UNKNOWN, "…");
      if (!reported.has(parent)) yield { ...locate(["paths", path]), ...clash(segment, first.segment), note };
      reported.add(parent);
      break;
    }
  }
}

function* amongResources(api: RestApi): Generator<Hazard> {
  const partOf = ({ body }: Member): string => body.get("path_part").string() ?? "";
  const variables = membersOfKind(api, "resource").filter((member) => isVariable(partOf(member)));
  for (const [second, first] of repeatsOf(variables, ({ body }) => nodeOf(body.get("parent_id")))) {
    if (partOf(second) === partOf(first)) continue;
    yield {
      ...clash(partOf(second), partOf(first)),
      ...(isGreedy(partOf(first)) === isGreedy(partOf(second)) && {
        fix: "keep one, and move the other's methods and children to it",
      }),
      subject: second.resource,
      at: second.body.get("path_part"),
      related: [first.resource],
      note: say`${second.name} and ${first.name} have one parent`,
    };
  }
}
