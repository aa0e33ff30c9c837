import { operationsOf } from "../../aws/rest-api/document";
import { segmentsOf } from "../../aws/rest-api/paths";
import { isUnknown } from "../../aws/rest-api/unknown";
import { quoted, say } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { restApisOf, type RestApi } from "./apis";
import { definitionsOf, type Definition } from "./definitions";
import { membersOfKind, nodeOf, repeatsOf, routeOf, type Member } from "./route-resources";

export const duplicateRoute: Rule = {
  id: "duplicate-route",
  summary: "A route is declared twice",
  *check(model) {
    for (const api of restApisOf(model)) {
      for (const definition of definitionsOf(api)) yield* inDocument(definition);
      yield* amongResources(api);
    }
  },
};

function* inDocument({ document, repeats = [], locate }: Definition): Generator<Hazard> {
  const twice = (route: string): Omit<Hazard, "subject"> => ({
    severity: "error",
    message: `${quoted(route)} is declared twice, and only one of the two is served`,
    fix: "merge the two, or remove one",
  });
  for (const route of new Set(repeats)) yield { ...locate(["paths", route]), ...twice(route) };

  const operations = operationsOf(document).filter(({ path }) => !isUnknown(path));
  for (const [second, first] of repeatsOf(
    operations,
    ({ method, path }) => `${method} ${segmentsOf(path).join("/")}`,
  )) {
    const note = `to API Gateway, ${quoted(first.path)} and ${quoted(second.path)} are one path`;
    yield { ...locate(second.at), ...twice(`${first.method} ${first.path}`), note };
  }
}

function segmentOf({ body }: Member): string | undefined {
  const [parent, part] = [nodeOf(body.get("parent_id")), body.get("path_part").string()];
  return parent === undefined || part === undefined ? undefined : `${parent}/${part}`;
}

function* amongResources(api: RestApi): Generator<Hazard> {
  const clash = ([second, first]: [Member, Member], message: string): Hazard => ({
    severity: "error",
    subject: second.resource,
    related: [first.resource],
    message,
    note: say`${second.name} repeats ${first.name}`,
    fix: "remove one, and point what refers to it at the other",
  });
  for (const pair of repeatsOf(membersOfKind(api, "resource"), segmentOf)) {
    yield clash(pair, `AWS refuses a second ${quoted(pair[0].body.get("path_part").string()!)} under one parent`);
  }
  const methods = [...repeatsOf(membersOfKind(api, "method"), routeOf)];
  for (const pair of methods) yield clash(pair, "AWS refuses a second method with one verb on one path");
  const reported = new Set(methods.map(([method]) => routeOf(method)));
  for (const pair of repeatsOf(membersOfKind(api, "integration"), routeOf)) {
    if (!reported.has(routeOf(pair[0]))) yield clash(pair, "a method has two integrations, which overwrite each other");
  }
}
