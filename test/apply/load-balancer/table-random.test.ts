import fc from "fast-check";
import { createListener, story, type Story } from "../harness";
import { createGroup } from "./parts";
import {
  HOSTS,
  PREFIXES,
  all,
  answersOf,
  applyTable,
  deep,
  mid,
  plainPriorities,
  probeEverything,
  type Row,
} from "./tables";

type Forward = NonNullable<Row["forward"]>;

const EDITS = 12;
const SEED = 24811;

/** A table and its successors. Each step makes one to three changes, and is kept only if some request notices. */
function history(forwards: Forward[]): Row[][] {
  const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed: SEED, numRuns: 2000 });
  const roll = (sides: number) => dice.pop()! % sides;
  const pick = <T>(choices: readonly T[]) => choices[roll(choices.length)];
  const conditions = () => ({ prefix: pick(PREFIXES), host: pick([undefined, ...HOSTS]) });
  const action = () => ({ body: `body-${dice.length}`, forward: pick([undefined, undefined, ...forwards]) });
  const changes: ((rows: Row[], at: number) => Row[])[] = [
    (rows) => rows.toReversed(),
    (rows, at) => rows.toSpliced(at, 1).toSpliced(roll(rows.length), 0, rows[at]),
    (rows, at) =>
      rows.length < 7 ? rows.toSpliced(at, 0, { id: `r${dice.length}`, ...conditions(), ...action() }) : rows,
    (rows, at) => (rows.length > 4 ? rows.toSpliced(at, 1) : rows),
    (rows, at) => rows.with(at, { body: rows[at].id, ...rows[at], id: `r${dice.length}` }),
    (rows, at) => rows.with(at, { ...rows[at], ...conditions() }),
    (rows, at) => rows.with(at, { ...rows[at], ...action() }),
  ];
  const tables: Row[][] = [
    [
      deep,
      { ...mid, forward: forwards[0] },
      { id: "host", prefix: "/", host: HOSTS[0] },
      { id: "b", prefix: "/b", forward: forwards[1] },
      all,
    ],
  ];
  while (tables.length <= EDITS) {
    const last = tables.at(-1)!;
    let rows = last;
    for (let count = roll(3); count >= 0; count -= 1) rows = pick(changes)(rows, roll(rows.length));
    if (JSON.stringify(answersOf(rows)) !== JSON.stringify(answersOf(last))) tables.push(rows);
  }
  return tables;
}

async function prepare(t: Story) {
  const { listenerArn, vpcId } = await createListener(t.aws);
  const forwards: Forward[] = [];
  for (const address of ["10.0.0.1", "10.0.0.2"]) {
    const { arn } = await createGroup(t.aws, vpcId, `group-${forwards.length}`, address);
    forwards.push({ arn, answer: `${address}:80` });
  }
  probeEverything(t);
  return { listenerArn, tables: history(forwards) };
}

story(`${EDITS} random edits of overlapping rules misroute nothing`, async (t) => {
  const { listenerArn, tables } = await prepare(t);
  for (const rows of tables) await applyTable(t, rows, { listenerArn }, { delaySeconds: 0.2 });
});

story("control: the same edits fail with plain priorities", async (t) => {
  const { listenerArn, tables } = await prepare(t);
  const [first, ...rest] = tables;
  await t.apply(plainPriorities(first, listenerArn), { unchecked: true, serves: answersOf(first) });
  const edit = async () => {
    for (const rows of rest)
      await t.apply(plainPriorities(rows, listenerArn), { unchecked: true, serves: answersOf(rows) });
  };
  await expect(edit()).rejects.toThrow(/PriorityInUse|neither the old/);
});
