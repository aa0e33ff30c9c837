import type { Reference, Resource } from "../../model/types";
import type { RestApi } from "./apis";

const isFunction = ({ type }: Resource): boolean => type === "aws_lambda_function" || type === "aws_lambda_alias";

/** The functions and aliases that an API's integrations and authorizers name. */
export function routedFunctions(api: RestApi): Set<Resource> {
  const holders = [...(api.resource ? [api.resource] : []), ...api.parts("rest_api_put", "integration", "authorizer")];
  const references = holders.flatMap(({ body }) =>
    ["body", "uri", "authorizer_uri"].flatMap((name) => body.get(name).references()),
  );
  return new Set(functionsIn(references));
}

export function functionsIn(references: readonly Reference[]): Resource[] {
  return references.map(({ to }) => to).filter(isFunction);
}

/** The function behind an alias. */
export function unaliased(target: Resource): Resource[] {
  return target.type === "aws_lambda_alias" ? functionsIn(target.body.get("function_name").references()) : [target];
}
