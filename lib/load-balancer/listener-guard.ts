/**
 * A rule's create_before_destroy spreads to a listener in its stack. `CreateListener` is idempotent, so a replacement
 * would get the live listener back, and then delete it. The guard refuses such a plan.
 */
import { Aspects, TerraformStack, type IAspect, type ITerraformDependable, type TerraformResource } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { addressOf, shortHash } from "../terraform/address";
import { Barrier, type Precondition } from "../terraform/barrier";
import type { SafeProps } from "../terraform/props";
import type { SafeConstruct } from "../terraform/safe-construct";
import { stackSingleton } from "../terraform/stack-singleton";
import { literalText } from "../terraform/text";
import { frozen, isCreatedByThisPlan } from "./frozen";
import { listenersBehind, type Listener } from "./listeners";

export class ListenerGuard extends Construct implements IAspect {
  /** Guards the listeners that a construct refers to or waits for, if they turn out to be in its stack. */
  static watch(user: SafeConstruct, props: Pick<SafeProps, "dependsOn"> & { readonly listenerArn?: string }): void {
    const barrier = Barrier.ofStack(user);
    const guard = stackSingleton(user, "safe-aws-listeners", (stack, id) => new ListenerGuard(stack, id, barrier));
    if (props.listenerArn !== undefined) guard.listenerArns.add(props.listenerArn);
    for (const dependency of props.dependsOn ?? []) guard.dependencies.add(dependency);
  }

  readonly kind = "ListenerGuard";
  private readonly listenerArns = new Set<string>();
  private readonly dependencies = new Set<ITerraformDependable>();
  private readonly refusals = new Map<string, Precondition>();

  private constructor(stack: TerraformStack, id: string, barrier: Barrier) {
    super(stack, id);
    barrier.require(() => [...this.refusals.values()]);
    // Aspects run at every kind of synth, when the listener is complete.
    Aspects.of(this).add(this);
  }

  visit(node: IConstruct): void {
    if (node !== this) return;
    const dependencies = [...this.dependencies].map(({ fqn }) => fqn);
    for (const listener of listenersBehind(TerraformStack.of(this), this.listenerArns, dependencies)) {
      if (!this.refusals.has(listener.slot)) this.refusals.set(listener.slot, this.guard(listener));
    }
  }

  /** One marker is replaced with the listener and the other is not. Each holds the time of the plan that made it. */
  private guard({ slot, arn, name }: Listener): Precondition {
    const marker = (role: string, args: object): TerraformResource => {
      const address = `listener_${shortHash(slot)}_${role}`;
      return frozen(this, this, address, address, () => ({ input: "${plantimestamp()}", ...args }));
    };
    const listener = marker("arn", { triggers_replace: arn });
    const port = marker("port", { depends_on: [addressOf(listener)] });
    return {
      condition: `!(${isCreatedByThisPlan(listener)}) || ${isCreatedByThisPlan(port)}`,
      errorMessage: literalText(
        `This plan creates the listener ${name} anew. On the same load balancer and port, AWS would hand back the live ` +
          "listener, and Terraform would then delete it. If it is tainted, run `terraform untaint`. If its address changed, " +
          "add a `moved` block. If its load balancer's ARN is unknown at plan, apply what that comes from first. " +
          `If the listener was deleted, or moves to a new load balancer, apply with -replace=${addressOf(port)}`,
      ),
    };
  }
}
