import { createListener, story, type Story } from "../harness";
import { parametersIn } from "./parts";
import { rulesOf } from "./routing";
import { all, applyTable, deep, mid, probeEverything } from "./tables";

const priorities = async (t: Story) => rulesOf(await t.aws.serving()).map((rule) => rule.priority);
const [forwards, backwards] = [
  [deep, mid, all],
  [all, mid, deep],
];

story("running out of bands is refused at plan, and a rewind frees them", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const props = { listenerArn, priorityRange: { from: 100, to: 129 }, bandSize: 10 };
  probeEverything(t);
  await applyTable(t, forwards, props);
  await applyTable(t, backwards, props);
  await applyTable(t, forwards, props);
  expect(await priorities(t)).toEqual([100, 101, 102]);

  await applyTable(t, backwards, props, { refused: /no band left between 100 and 129.*rewind: true/ });
  await applyTable(t, backwards, { ...props, rewind: true }, { refused: /cannot change its rules while/ });
  await applyTable(t, forwards, { ...props, rewind: true }, { slow: /=122/ });
  expect(await priorities(t)).toEqual([120, 121, 122]);

  await applyTable(t, [], props, { refused: /has just been rewound/ });
  await applyTable(t, forwards, props);
  // The chain runs forwards again, so these go last first.
  await applyTable(t, [], props);
});

story("a rewind that fails halfway can be finished or given up", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const halfway = { fault: { call: /SetRulePriorities/, nth: 3 }, fails: /setting priority/ };
  probeEverything(t);
  const low = { listenerArn, priorityRange: { from: 1, to: 100 } };
  await applyTable(t, forwards, low);
  await applyTable(t, forwards, { listenerArn, rewind: true }, halfway);
  await applyTable(t, forwards, low);
  expect(await priorities(t)).toEqual([98, 99, 100]);
  await applyTable(t, forwards, { listenerArn, rewind: true }, halfway);
  await applyTable(t, forwards, { listenerArn, rewind: true });
  expect(await priorities(t)).toEqual([49998, 49999, 50000]);
  await applyTable(t, [all, deep], { listenerArn });
});

story("the range and the band size change with the rules in any apply", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const range = (to: number) => ({ listenerArn, priorityRange: { from: 1, to } });
  probeEverything(t);
  await applyTable(t, forwards, range(1000));
  await applyTable(t, forwards, { ...range(500), rewind: true }, { refused: /without `rewind`/ });
  await applyTable(t, forwards, range(999));
  expect(await priorities(t)).toEqual([997, 998, 999]);
  await applyTable(t, backwards, { ...range(50000), bandSize: 100 });
  expect(await priorities(t)).toEqual([897, 898, 899]);
});

story("a parameter that was deleted by hand is noticed, and a rewind restores it", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  probeEverything(t);
  await applyTable(t, backwards, { listenerArn });
  await applyTable(t, forwards, { listenerArn });
  await t.aws.call("ssm", "DeleteParameter", { Name: (await parametersIn(t))[0] });
  await applyTable(t, forwards, { listenerArn }, { refused: /has lost its SSM parameter/ });
  await applyTable(t, forwards, { listenerArn, rewind: true });
  await applyTable(t, backwards, { listenerArn });
});
