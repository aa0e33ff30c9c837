import { inspect, types } from "node:util";
import type { Call, Serving } from "./local-aws";

/** What one request would be answered, as JSON data. It may be async. */
export type Probe = (serving: Serving) => unknown;

export type Answers = Readonly<Record<string, unknown>>;

/** An answer that is neither the old one nor the new one. */
export interface Gap {
  readonly probe: string;
  readonly answer: unknown;
  readonly after: Call;
}

const THREW = "the probe threw: ";

export function threw(answer: unknown): boolean {
  return typeof answer === "string" && answer.startsWith(THREW);
}

/** Whether an answer says anything. A probe that reads a wrong path gives nothing, before and after alike. */
export function isTelling(answer: unknown): boolean {
  return answer !== undefined && !threw(answer);
}

/** Equal for equal data, whatever the order of keys. */
export function show(answer: unknown): string {
  // JSON would make every Set and Map the same empty object.
  const listed = (_: string, value: unknown) => (types.isSet(value) || types.isMap(value) ? [...value] : value);
  const data = answer === undefined ? undefined : JSON.parse(JSON.stringify(answer, listed));
  return inspect(data, { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null });
}

export async function ask(probes: ReadonlyMap<string, Probe>, serving: Serving): Promise<Answers> {
  const answers: Record<string, unknown> = {};
  for (const [name, probe] of probes) {
    try {
      answers[name] = await probe(serving);
    } catch (error) {
      answers[name] = `${THREW}${error}`;
    }
  }
  return answers;
}

export async function findGaps(
  probes: ReadonlyMap<string, Probe>,
  calls: readonly Call[],
  before: Answers,
  after: Answers,
): Promise<Gap[]> {
  const gaps: Gap[] = [];
  for (const call of calls) {
    if (!call.serving) continue;
    for (const [probe, answer] of Object.entries(await ask(probes, call.serving))) {
      if (![before[probe], after[probe]].map(show).includes(show(answer))) gaps.push({ probe, answer, after: call });
    }
  }
  return gaps;
}
