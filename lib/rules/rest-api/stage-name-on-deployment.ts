import { argument, say, setting } from "../phrase";
import type { Rule } from "../rule";

export const stageNameOnDeployment: Rule = {
  id: "stage-name-on-deployment",
  summary: "A deployment makes its own stage",
  *check(model) {
    for (const deployment of model.ofType("aws_api_gateway_deployment")) {
      const name = deployment.body.get("stage_name");
      if (name.isAbsent) continue;
      const createFirst = setting({ lifecycle: { create_before_destroy: true } });
      yield {
        severity: "error",
        subject: deployment,
        at: name,
        message: say`provider 6 refuses ${argument("stage_name")} on a deployment`,
        note: "with older providers the stage belongs to the deployment, and replacing that can delete the stage and its settings",
        fix: say`remove it, import the stage into an aws_api_gateway_stage, and give the deployment ${createFirst}`,
      };
    }
  },
};
