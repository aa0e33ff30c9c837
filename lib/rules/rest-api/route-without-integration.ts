import { INTEGRATION, operationsOf } from "../../aws/rest-api/document";
import { lacks, printable } from "../../aws/rest-api/unknown";
import { inTerms, quoted, say, someOf } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { exists, restApisOf, type RestApi } from "./apis";
import { definitionsOf } from "./definitions";
import { membersOfKind, routeOf } from "./route-resources";

const MESSAGE = "AWS refuses to deploy an API while a route has no integration";

export const routeWithoutIntegration: Rule = {
  id: "route-without-integration",
  summary: "A route has no integration, so the API cannot be deployed",
  *check(model) {
    for (const api of restApisOf(model)) {
      if (api.parts("deployment").length === 0 || api.mayHaveUnseen("integration")) continue;
      if (api.parts("integration").length === 0) yield* bareOperations(api);
      yield* bareMethods(api);
    }
  },
};

function* bareOperations(api: RestApi): Generator<Hazard> {
  for (const { document, locate } of definitionsOf(api)) {
    const bare = operationsOf(document).filter(({ members }) => lacks(members, INTEGRATION));
    if (!bare[0]) continue;
    const add = `give each an ${INTEGRATION}, or remove it`;
    yield {
      ...locate(bare[0].at),
      severity: "error",
      message: MESSAGE,
      note: say`there is none for ${someOf(bare.map(({ method, path }) => quoted(printable(`${method} ${path}`))))}`,
      fix: inTerms({
        hcl: add,
        typescript: add,
        construct: "name each in OpenApi's `integrations`, or give it a `defaultIntegration`",
      }),
    };
  }
}

function* bareMethods(api: RestApi): Generator<Hazard> {
  const integrated = new Set(membersOfKind(api, "integration").map(routeOf));
  if (integrated.has(undefined) || !api.parts("integration").every(exists)) return;
  for (const method of membersOfKind(api, "method")) {
    const route = routeOf(method);
    if (route === undefined || integrated.has(route)) continue;
    yield {
      severity: "error",
      subject: method.resource,
      message: MESSAGE,
      note: say`there is none for ${method.name}`,
      fix: "add an aws_api_gateway_integration for the method, and make the deployment wait for it and change with it",
    };
  }
}
