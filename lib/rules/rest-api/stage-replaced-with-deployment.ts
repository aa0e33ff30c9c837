import { argument, listOf, say, setting } from "../phrase";
import type { Rule } from "../rule";

export const stageReplacedWithDeployment: Rule = {
  id: "stage-replaced-with-deployment",
  summary: "A stage is deleted and created again with each deployment",
  *check(model) {
    for (const stage of model.ofType("aws_api_gateway_stage")) {
      const trigger = stage.lifecycle.replaceTriggeredBy.find(({ to }) => to.type === "aws_api_gateway_deployment");
      if (!trigger) continue;
      const deployment = trigger.to;
      const steps = [say`remove ${argument("replace_triggered_by")} from the stage`];
      if (!deployment.lifecycle.createBeforeDestroy) {
        steps.push(say`set ${setting({ lifecycle: { create_before_destroy: true } })} on ${deployment}`);
      }
      yield {
        severity: "error",
        subject: stage,
        related: [deployment],
        message: model.createFirstVia(stage)
          ? "each redeployment fails, because the stage is created again under a name that it still holds"
          : "each redeployment deletes this stage, so the API is down until it is created again",
        note: say`${argument("replace_triggered_by")} names ${deployment}; AWS deletes a stage's method settings, usage plan links and WAF association with it`,
        fix: listOf(steps),
      };
    }
  },
};
