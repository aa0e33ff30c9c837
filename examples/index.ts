import type { TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { WorkerFleetStack } from "./worker-fleet/stack";

/** Every example, by the name of its folder. */
export const examples: Record<string, new (scope: Construct, id: string) => TerraformStack> = {
  "worker-fleet": WorkerFleetStack,
};
