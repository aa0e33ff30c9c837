import type { RuleCases } from "../../support/rule-cases";
import { DEPLOYMENT, STAGE, CREATE_FIRST, error, block, api, deployment, stage, body } from "./hcl";

const triggeredBy = (address) => `lifecycle { replace_triggered_by = [${address}] }`;

export default {
  valid: {
    "a stage that is updated in place": api(body()) + deployment(CREATE_FIRST) + stage(),
    "a stage replaced with something else":
      api() + deployment() + block("terraform_data.a") + stage(triggeredBy("terraform_data.a")),
  },
  invalid: {
    "the deployment's id": {
      hcl: api() + deployment() + stage(triggeredBy(`${DEPLOYMENT}.id`)),
      finds: [error(STAGE, /API is down.*create_before_destroy = true/s)],
    },
    "the whole deployment, already create-first": {
      hcl: api() + deployment(CREATE_FIRST) + stage(triggeredBy(DEPLOYMENT)),
      finds: [error(STAGE, /from the stage$/m)],
    },
    "a create-first stage": {
      hcl:
        api() +
        deployment() +
        stage(`lifecycle {\n create_before_destroy = true\n replace_triggered_by = [${DEPLOYMENT}]\n}`),
      finds: [error(STAGE, "each redeployment fails")],
    },
  },
} satisfies RuleCases;
