import { INTEGRATION, memberAt, membersOf, operationsOf } from "../../aws/rest-api/document";
import { expressionProblems, placeholderProblems, type MappingProblem } from "../../aws/rest-api/mappings";
import { printable } from "../../aws/rest-api/unknown";
import { bodiesOf } from "../../model/instances";
import type { Model, Path } from "../../model/types";
import { quoted } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { documentsOf, plain, type Definition } from "./definitions";

const GATEWAY_RESPONSES = "x-amazon-apigateway-gateway-responses";
/** A resource's arguments, by their keys in a document. */
const ARGUMENTS = {
  uri: "uri",
  requestParameters: "request_parameters",
  requestTemplates: "request_templates",
  responseParameters: "response_parameters",
};

export const invalidMapping: Rule = {
  id: "invalid-mapping",
  summary: "A parameter mapping is no expression, or a backend's address lacks one",
  *check(model) {
    for (const definition of documentsOf(model)) yield* inDocument(definition);
    yield* amongResources(model);
  },
};

const problemsOf = (holder: unknown): MappingProblem[] => [
  ...placeholderProblems(holder),
  ...expressionProblems(holder, "requestParameters"),
  ...expressionProblems(holder, "responseParameters"),
];

function* inDocument({ document, locate }: Definition): Generator<Hazard> {
  const report = (what: string, place: Path): Hazard[] =>
    problemsOf(memberAt(document, ...place)).map(({ at, problem, fix }) => ({
      ...locate([...place, ...at]),
      severity: "error",
      message: printable(`${what} ${problem}`),
      fix,
    }));
  for (const { method, path, at, members } of operationsOf(document)) {
    const route = quoted(printable(`${method} ${path}`));
    yield* report(`the integration of ${route}`, [...at, INTEGRATION]);
    for (const [pattern] of membersOf(memberAt(members, INTEGRATION, "responses"))) {
      yield* report(`a response of ${route}`, [...at, INTEGRATION, "responses", pattern]);
    }
  }
  for (const [type] of membersOf(memberAt(document, GATEWAY_RESPONSES))) {
    yield* report(`the gateway response ${quoted(printable(type))}`, [GATEWAY_RESPONSES, type]);
  }
}

function* amongResources(model: Model): Generator<Hazard> {
  for (const kind of ["integration", "integration_response", "gateway_response"]) {
    for (const subject of model.ofType(`aws_api_gateway_${kind}`)) {
      for (const body of bodiesOf(subject)) {
        const holder = Object.fromEntries(Object.entries(ARGUMENTS).map(([key, name]) => [key, plain(body.get(name))]));
        for (const { at, problem, fix } of problemsOf(holder)) {
          const message = printable(`the ${kind.replace("_", " ")} ${problem}`);
          yield { severity: "error", subject, at: body.get(ARGUMENTS[at[0] as keyof typeof ARGUMENTS]), message, fix };
        }
      }
    }
  }
}
