import { planOfJson } from "../../../lib/model/plan";
import { stateOfJson } from "../../../lib/model/state";
import { runRules } from "../../../lib/rules/engine";
import { planRules } from "../../../lib/rules/plan";
import { createFunction, createListener, EMPTY_ZIP } from "../harness";
import type { ApplyOptions, LocalAws, Story, Version } from "../harness";

/** Makes what this HCL expects outside Terraform, and gives the values of the variables that it uses. */
export async function inputsFor(aws: LocalAws, name: string, hcl: string): Promise<Record<string, string>> {
  const used = new Set(Array.from(hcl.matchAll(/\bvar\.(\w+)/g), ([, variable]) => variable));
  const values: Record<string, string> = { name };
  if (["vpc", "balancer", "listener"].some((variable) => used.has(variable))) {
    const { vpcId, loadBalancerArn, listenerArn } = await createListener(aws, name);
    Object.assign(values, { vpc: vpcId, balancer: loadBalancerArn, listener: listenerArn });
  }
  if (used.has("other_listener")) values.other_listener = (await createListener(aws, `${name}-other`)).listenerArn;
  if (used.has("function") || used.has("role")) {
    const { arn, roleArn } = await createFunction(aws, `${name}-outside`);
    const Principal = { Service: ["lambda.amazonaws.com", "edgelambda.amazonaws.com"] };
    const Statement = [{ Effect: "Allow", Action: "sts:AssumeRole", Principal }];
    const PolicyDocument = JSON.stringify({ Version: "2012-10-17", Statement });
    await aws.call("iam", "UpdateAssumeRolePolicy", { RoleName: `${name}-outside`, PolicyDocument });
    Object.assign(values, { function: `${name}-outside`, function_arn: arn, role: roleArn });
  }
  if (used.has("bucket")) {
    values.bucket = name;
    await aws.call("s3", "CreateBucket", { Bucket: name });
    await aws.call("s3", "PutObject", { Bucket: name, Key: "code.zip", Body: EMPTY_ZIP });
  }
  return values;
}

export function asVariables(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([name, value]) => `variable "${name}" { default = "${value}" }\n`)
    .join("");
}

/** Applies a version, and gives what check-plan finds in the very plan that was applied. */
export async function applyAndCheck(t: Story, version: Version, options: ApplyOptions = {}): Promise<string[]> {
  const state = { ...stateOfJson(await t.state(), "state.json"), file: "state.json" };
  const plan = planOfJson(await (await t.apply(version, options)).plan(), "plan.json", state);
  return runRules(planRules, plan).map(({ severity, rule }) => `${severity} ${rule}`);
}
