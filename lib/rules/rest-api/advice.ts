/** Fixes that several rules give. */
import { inTerms } from "../phrase";

export const URL_FROM_ID = inTerms({
  hcl: 'build the URL from the API\'s id and the stage name as text: "https://${<the API>.id}.execute-api.<region>.amazonaws.com/<stage>"',
  typescript:
    "use `url` of RedeployableRestApi, or build the URL from the API's id and the stage name as text: https://<id>.execute-api.<region>.amazonaws.com/<stage>",
});

export const USE_A_PUT = inTerms({
  hcl: "import the OpenAPI document with an aws_api_gateway_rest_api_put, and hash its `body` in the deployment's `triggers`",
  typescript: "use RedeployableRestApi",
});
