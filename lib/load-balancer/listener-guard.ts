/**
 * A rule's create_before_destroy spreads to a listener in its stack. `CreateListener` is idempotent, so a replacement
 * would get the live listener back, and then delete it. The guard refuses such a plan.
 */
import { Aspects, TerraformStack, type IAspect } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { addressOf, shortHash } from "../terraform/address";
import { Barrier, type Precondition } from "../terraform/barrier";
import { PlainResource } from "../terraform/plain-resource";
import type { SafeProps } from "../terraform/props";
import { own, type SafeConstruct } from "../terraform/safe-construct";
import { stackSingleton } from "../terraform/stack-singleton";
import { literalText } from "../terraform/text";
import { listenersBehind, type Listener } from "./listeners";

export class ListenerGuard extends Construct implements IAspect {
  /** Guards the listeners that a construct's rules refer to or wait for, if they turn out to be in its stack. */
  static watch(user: SafeConstruct, props: Pick<SafeProps, "dependsOn"> & { readonly listenerArn: string }): void {
    const barrier = Barrier.ofStack(user);
    const guard = stackSingleton(user, "safe-aws-listeners", (stack, id) => new ListenerGuard(stack, id, barrier));
    guard.listenerArns.add(props.listenerArn);
    for (const { fqn } of props.dependsOn ?? []) guard.dependencies.add(fqn);
  }

  readonly kind = "ListenerGuard";
  private readonly listenerArns = new Set<string>();
  private readonly dependencies = new Set<string>();
  private readonly refusals = new Map<string, Precondition>();

  private constructor(stack: TerraformStack, id: string, barrier: Barrier) {
    super(stack, id);
    barrier.require(() => [...this.refusals.values()]);
    // Aspects run at every kind of synth, when the listener is complete.
    Aspects.of(this).add(this);
  }

  visit(node: IConstruct): void {
    if (node !== this) return;
    for (const listener of listenersBehind(TerraformStack.of(this), this.listenerArns, this.dependencies)) {
      if (!this.refusals.has(listener.slot)) this.refusals.set(listener.slot, this.guard(listener));
    }
  }

  /** One marker is replaced with the listener and the other is not. Each holds the time of the plan that made it. */
  private guard({ slot, arn, name }: Listener): Precondition {
    const marker = (role: string, args: object): string => {
      const address = `listener_${shortHash(slot)}_${role}`;
      const wiring = { input: "${plantimestamp()}", ...args };
      const lifecycle = { ignoreChanges: ["input"] };
      const resource = new PlainResource(this, address, "terraform_data", wiring, { lifecycle });
      return addressOf(own(this, resource, { address, wiring }));
    };
    const current = marker("arn", { triggers_replace: arn });
    const port = marker("port", { depends_on: [current] });
    return {
      condition: `${current}.input != plantimestamp() || ${port}.input == plantimestamp()`,
      errorMessage: literalText(
        `This plan creates the listener ${name} anew. On the same load balancer and port, AWS would hand back the live ` +
          "listener, and Terraform would then delete it. If it is tainted, run `terraform untaint`. If its address changed, " +
          "add a `moved` block. If its load balancer's ARN is unknown at plan, apply what that comes from first. " +
          `If the listener was deleted, or moves to a new load balancer, apply with -replace=${port}`,
      ),
    };
  }
}
