import { CodedeployApp } from "@cdktf/provider-aws/lib/codedeploy-app";
import { CodedeployDeploymentGroup } from "@cdktf/provider-aws/lib/codedeploy-deployment-group";
import { EcsService } from "@cdktf/provider-aws/lib/ecs-service";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack, TerraformVariable } from "cdktf";
import { ListenerAction, SafeTargetGroup, StableListenerRule } from "cdktf-safe-aws";
import type { Construct } from "constructs";

/** An ECS service that CodeDeploy deploys, on a listener from another state. No apply undoes a deployment. */
export class CodeDeployBlueGreenStack extends TerraformStack {
  constructor(scope: Construct, id: string) {
    super(scope, id);
    new AwsProvider(this, "aws", { region: "eu-west-1" });
    const text = (name: string): string => new TerraformVariable(this, name, { type: "string" }).stringValue;
    const list = (name: string): string[] => new TerraformVariable(this, name, { type: "list(string)" }).listValue;
    const listenerArn = text("listener_arn");
    const cluster = text("cluster_name");

    const group = { vpcId: text("vpc_id"), port: 8080, protocol: "HTTP", targetType: "ip" } as const;
    const blue = new SafeTargetGroup(this, "blue", group);
    const green = new SafeTargetGroup(this, "green", group);
    const rule = new StableListenerRule(this, "shop", {
      listenerArn,
      priority: 100,
      conditions: { hosts: ["shop.example.com"] },
      action: ListenerAction.blueGreen({ name: "shop", blue, green }),
    });

    const service = new EcsService(this, "service", {
      name: "shop",
      cluster,
      taskDefinition: text("first_task_definition_arn"),
      desiredCount: 2,
      launchType: "FARGATE",
      deploymentController: { type: "CODE_DEPLOY" },
      networkConfiguration: { subnets: list("subnet_ids"), securityGroups: list("security_groups") },
      loadBalancer: [{ targetGroupArn: blue.arn, containerName: "shop", containerPort: 8080 }],
      // ECS refuses a group that no rule uses yet.
      dependsOn: [rule],
      // From the first deployment on, only CodeDeploy may change these.
      lifecycle: { ignoreChanges: ["task_definition", "load_balancer", "network_configuration"] },
    });

    const app = new CodedeployApp(this, "app", { name: "shop", computePlatform: "ECS" });
    new CodedeployDeploymentGroup(this, "deployments", {
      appName: app.name,
      deploymentGroupName: "shop",
      deploymentConfigName: "CodeDeployDefault.ECSAllAtOnce",
      serviceRoleArn: text("codedeploy_role_arn"),
      deploymentStyle: { deploymentType: "BLUE_GREEN", deploymentOption: "WITH_TRAFFIC_CONTROL" },
      blueGreenDeploymentConfig: {
        deploymentReadyOption: { actionOnTimeout: "CONTINUE_DEPLOYMENT" },
        terminateBlueInstancesOnDeploymentSuccess: { action: "TERMINATE", terminationWaitTimeInMinutes: 5 },
      },
      ecsService: { clusterName: cluster, serviceName: service.name },
      loadBalancerInfo: {
        targetGroupPairInfo: {
          prodTrafficRoute: { listenerArns: [listenerArn] },
          targetGroup: [{ name: blue.targetGroup.name }, { name: green.targetGroup.name }],
        },
      },
    });
  }
}
