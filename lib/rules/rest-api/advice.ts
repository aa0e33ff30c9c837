/** Fixes that several rules give. */
import { inTerms } from "../phrase";

export const URL_FROM_ID = inTerms({
  hcl: 'build the URL from the API\'s id and the stage name as text: "https://${<the API>.id}.execute-api.<region>.amazonaws.com/<stage>"',
  typescript:
    "use `url` of RedeployableRestApi, or build the URL from the API's id and the stage name as text: https://<id>.execute-api.<region>.amazonaws.com/<stage>",
});

/** Provider 6.25 fails to create a put whose `fail_on_warnings` is unset. */
export const A_PUT =
  "an aws_api_gateway_rest_api_put with `fail_on_warnings = true`, and hash its `body` in the deployment's `triggers`";

export const USE_A_PUT = inTerms({
  hcl: `declare the routes in one OpenAPI document, import it with ${A_PUT}`,
  typescript: "use RedeployableRestApi",
});
