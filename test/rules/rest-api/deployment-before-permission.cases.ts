import type { RuleCases } from "../../support/rule-cases";
import {
  API,
  DEPLOYMENT,
  STAGE,
  warning,
  block,
  part,
  api,
  deployment,
  stage,
  put,
  FUNCTION,
  lambda,
  toLambda,
  deployedPut,
} from "./hcl";

const PERMISSION = "aws_lambda_permission.fn";
const permission = (source = API, principal = "apigateway", ...lines) =>
  block(
    PERMISSION,
    `function_name = ${FUNCTION}.arn`,
    `principal = "${principal}.amazonaws.com"`,
    `source_arn = "\${${source}.execution_arn}/*"`,
    ...lines,
  );
const routed = lambda() + api() + put(toLambda());
const second = permission().replace('"fn"', '"second"');
const alias = block("aws_lambda_alias.live", `function_name = ${FUNCTION}.arn`);

export default {
  valid: {
    "a deployment that waits": routed + permission() + deployedPut(`depends_on = [${PERMISSION}]`),
    "a spare permission beside one for every route":
      routed + permission() + second + deployedPut(`depends_on = [${PERMISSION}]`),
    "another service's permission": routed + permission(API, "events") + deployedPut(),
    "another API's permission":
      routed + block("aws_api_gateway_rest_api.other") + permission("aws_api_gateway_rest_api.other") + deployedPut(),
    "a function that is not routed": lambda() + api() + put() + permission() + deployedPut(),
  },
  invalid: {
    "a function in the document": {
      hcl: routed + permission() + deployedPut(),
      finds: [warning(DEPLOYMENT, `does not wait for ${PERMISSION}`)],
    },
    "a second permission beside one for a single route": {
      hcl: routed + permission().replace("/*", "/*/GET/a") + second + deployedPut(`depends_on = [${PERMISSION}]`),
      finds: [warning(DEPLOYMENT, /for aws_lambda_permission.second\n/)],
    },
    "an alias in an integration": {
      hcl:
        lambda() +
        alias +
        api() +
        part("integration.a", "uri = aws_lambda_alias.live.invoke_arn") +
        permission() +
        deployment(),
      finds: [warning(DEPLOYMENT, "depends_on")],
    },
    "a permission that reads the stage and has a fixed id": {
      hcl: routed + permission(STAGE, "apigateway", 'statement_id = "a"') + deployedPut() + stage(),
      finds: [warning(DEPLOYMENT, /instead of the stage's, remove `statement_id`/)],
    },
  },
} satisfies RuleCases;
