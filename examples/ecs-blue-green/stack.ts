import { EcsService } from "@cdktf/provider-aws/lib/ecs-service";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack, TerraformVariable } from "cdktf";
import { ListenerAction, SafeTargetGroup, StableListenerRule } from "cdktf-safe-aws";
import type { Construct } from "constructs";

/** ECS's own blue/green. A new task definition starts a deployment, and ECS shifts the weights of both rules. */
export class EcsBlueGreenStack extends TerraformStack {
  constructor(scope: Construct, id: string) {
    super(scope, id);
    new AwsProvider(this, "aws", { region: "eu-west-1" });
    const text = (name: string): string => new TerraformVariable(this, name, { type: "string" }).stringValue;
    const list = (name: string): string[] => new TerraformVariable(this, name, { type: "list(string)" }).listValue;
    const listenerArn = text("listener_arn");

    const group = { vpcId: text("vpc_id"), port: 8080, protocol: "HTTP", targetType: "ip" } as const;
    const blue = new SafeTargetGroup(this, "blue", group);
    const green = new SafeTargetGroup(this, "green", group);
    const production = new StableListenerRule(this, "production", {
      listenerArn,
      priority: 100,
      conditions: { hosts: ["shop.example.com"] },
      action: ListenerAction.blueGreen({ name: "shop", blue, green }),
    });
    const preview = new StableListenerRule(this, "preview", {
      listenerArn,
      priority: 110,
      conditions: { hosts: ["preview.example.com"], sourceIps: ["198.51.100.0/24"] },
      action: ListenerAction.blueGreen({ name: "shop-preview", blue, green }),
    });

    new EcsService(this, "service", {
      name: "shop",
      cluster: text("cluster_name"),
      taskDefinition: text("task_definition_arn"),
      desiredCount: 2,
      launchType: "FARGATE",
      deploymentConfiguration: { strategy: "BLUE_GREEN", bakeTimeInMinutes: "5" },
      networkConfiguration: { subnets: list("subnet_ids"), securityGroups: list("security_groups") },
      loadBalancer: [
        {
          targetGroupArn: blue.arn,
          containerName: "shop",
          containerPort: 8080,
          advancedConfiguration: {
            alternateTargetGroupArn: green.arn,
            productionListenerRule: production.arn,
            testListenerRule: preview.arn,
            roleArn: text("infrastructure_role_arn"),
          },
        },
      ],
      // Terraform deploys the task definition, but ECS decides which group is next.
      // https://github.com/hashicorp/terraform-provider-aws/issues/45678
      lifecycle: { ignoreChanges: ["load_balancer"] },
    });
  }
}
