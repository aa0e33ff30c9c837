import type { TerraformStack } from "cdktf";
import { story, type Story } from "../harness";
import { BLUE, GREEN, jwt, shift } from "./deployments";
import { createGroup, createListeners, rawRule } from "./parts";
import { probeRequests } from "./routing";

const shop = { listener: "shared:443", path: "/shop" };
const [onBlue, onGreen] = [`${BLUE}:80`, `${GREEN}:80`];

/** A raw rule that ignores what its forward's place gives, and is live on green. */
async function liveOnGreen(t: Story, ignored: (index: number) => string[]) {
  const { vpcId, listenerArn, httpsArn } = await createListeners(t.aws);
  const [blue, green] = [
    await createGroup(t.aws, vpcId, "blue", BLUE),
    await createGroup(t.aws, vpcId, "green", GREEN),
  ];
  const forward = {
    targetGroup: [
      { ...blue, weight: 100 },
      { ...green, weight: 0 },
    ],
  };
  const apply = (change: "nothing" | "authentication" | "listener", serves: Record<string, string>) => {
    const steps = [...(change === "authentication" ? [jwt.block] : []), { type: "forward", forward }];
    const version = (stack: TerraformStack) =>
      rawRule(stack, "shop", "/shop", "", {
        listenerArn: change === "listener" ? listenerArn : httpsArn,
        priority: 10,
        action: steps.map((step, index) => ({ ...step, order: index + 1 })),
        lifecycle: { createBeforeDestroy: true, ignoreChanges: ignored(steps.length - 1) },
      });
    return t.apply(version, { unchecked: true, serves });
  };
  probeRequests(t, { shop, http: "/shop" });
  await apply("nothing", { shop: onBlue });
  await shift(t, shop, { [BLUE]: 0, [GREEN]: 100 });
  return apply;
}

story("control: with no wiring, the next apply undoes a deployment", async (t) => {
  const apply = await liveOnGreen(t, () => []);
  await apply("nothing", { shop: onBlue });
});

story("control: ignoring the action drops new authentication, and a replacement goes back to blue", async (t) => {
  const apply = await liveOnGreen(t, () => ["action"]);
  await apply("authentication", { shop: onGreen });
  await apply("listener", { http: onBlue });
});

story("control: ignoring the forward goes back to blue when authentication is added", async (t) => {
  const apply = await liveOnGreen(t, (index) => [`action[${index}].forward`, `action[${index}].order`]);
  await apply("nothing", { shop: onGreen });
  await apply("authentication", { shop: `jwt-validation > ${onBlue}` });
});

story("control: ignoring the forward goes back to blue on another listener", async (t) => {
  const apply = await liveOnGreen(t, (index) => [`action[${index}].forward`]);
  await apply("listener", { http: onBlue });
});
