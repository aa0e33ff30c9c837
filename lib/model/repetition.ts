/** `count` and `for_each`, on resources and modules alike. */
import { iterator } from "./evaluate/body";
import { numberOf, stringOf } from "./evaluate/convert";
import { type Datum, list, NULL, object, primitive, reading, traced, unknown } from "./evaluate/datum";
import { evaluate } from "./evaluate/evaluate";
import { Cell, LimitError } from "./evaluate/evaluation";
import { anyMemberOf, basisOf, type Member, membersOf } from "./evaluate/members";
import { bind, type Scope } from "./evaluate/scope";
import { formatLimit, LIMITS } from "./limits";
import { type Attribute, attributeOf, type Block } from "./syntax/ast";

export type InstanceKey = string | number;

interface Expansion {
  readonly value: Datum;
  /** Undefined when unknown. */
  readonly members: ReadonlyMap<InstanceKey, Member> | undefined;
}

export class Repetition {
  private readonly expansion: Cell<Expansion>;

  static of(block: Block, address: string, scope: Scope): Repetition | undefined {
    const attribute = attributeOf(block, "count") ?? attributeOf(block, "for_each");
    return attribute && new Repetition(attribute, address, scope);
  }

  private constructor(
    readonly attribute: Attribute,
    private readonly address: string,
    private readonly scope: Scope,
  ) {
    this.expansion = new Cell(
      scope.environment.evaluation,
      attribute,
      () => this.expand(),
      () => ({ value: unknown(`repetition of ${address}`), members: undefined }),
    );
  }

  get isCount(): boolean {
    return this.attribute.name === "count";
  }

  get value(): Datum {
    return this.expansion.get().value;
  }

  get members(): ReadonlyMap<InstanceKey, Member> | undefined {
    return this.expansion.get().members;
  }

  private expand(): Expansion {
    const value = evaluate(this.attribute.value, this.scope);
    const members = this.isCount ? counted(value) : keyed(value);
    const { evaluation } = this.scope.environment;
    if (members) evaluation.spend(members.size);
    else evaluation.cannotSee("unknown-repetition", this.address);
    return { value, members };
  }

  /** The scope of one instance; without a member, of any instance. */
  scopeOf(member?: Member): Scope {
    if (this.isCount) {
      const index = traced(member?.key ?? unknown("count.index", [this.value]), { input: "count.index" });
      return bind(this.scope, "count", object(new Map([["index", index]])));
    }
    const { key, value } = member ?? anyMemberOf(this.value) ?? { key: unknown("key"), value: unknown("member") };
    const each = iterator({ key: traced(key, { input: "each.key" }), value: traced(value, { input: "each.value" }) });
    return bind(this.scope, "each", each);
  }

  /** A list or a map with one value for each instance. `valueOf` gets no key when the instances are unknown. */
  collect(valueOf: (key: InstanceKey | undefined) => Datum, details: Parameters<typeof list>[1] = {}): Datum {
    const { members } = this;
    const basis = basisOf(this.value);
    if (!members) {
      const any = [valueOf(undefined)];
      const open = { ...details, open: true, basis };
      return this.isCount ? list(any, open) : object(new Map(), { ...open, others: any });
    }
    const keys = [...members.keys()];
    if (this.isCount) return list(keys.map(valueOf), { ...details, basis });
    return object(new Map(keys.map((key) => [String(key), valueOf(key)])), { ...details, basis });
  }
}

function checkInstances(count: number): void {
  if (count > LIMITS.instances) throw new LimitError(`this makes more than ${formatLimit(LIMITS.instances)} instances`);
}

function counted(value: Datum): Map<InstanceKey, Member> | undefined {
  const length = numberOf(value);
  if (length === undefined || !Number.isInteger(length) || length < 0) return undefined;
  checkInstances(length);
  const trail = reading([value]);
  return new Map(Array.from({ length }, (_, index) => [index, { key: traced(primitive(index), trail), value: NULL }]));
}

function keyed(value: Datum): Map<InstanceKey, Member> | undefined {
  const members = membersOf(value);
  if (!members) return undefined;
  checkInstances(members.length);
  const byKey = new Map<InstanceKey, Member>();
  for (const member of members) {
    const key = value.shape.kind === "list" ? member.value : member.key;
    const name = stringOf(key);
    if (name === undefined) return undefined;
    byKey.set(name, { key, value: member.value });
  }
  return byKey;
}
