/** Tables of overlapping rules as plain data, with the answers that they must give. */
import type { TerraformStack } from "cdktf";
import { ListenerAction, ListenerRuleTable, type ListenerRuleTableProps } from "cdktf-safe-aws";
import type { ApplyOptions, Story } from "../harness";
import { rawRule, says } from "./parts";
import { probeRequests } from "./routing";

export interface Row {
  readonly id: string;
  /** Matches every path that begins so. */
  readonly prefix: string;
  readonly host?: string;
  /** @default it answers with its id */
  readonly body?: string;
  readonly forward?: { readonly arn: string; readonly answer: string };
  readonly movedFrom?: string;
}

export const HOSTS = ["a.example.com", "b.example.com"];
export const PREFIXES = ["/", "/a", "/a/x", "/a/x/1", "/a/y", "/b", "/b/x"];
const REQUESTS = HOSTS.flatMap((host) => PREFIXES.map((path) => ({ host, path })));

/** Each hides part of the next, so that any wrong order shows. */
export const deep: Row = { id: "deep", prefix: "/a/x" };
export const mid: Row = { id: "mid", prefix: "/a" };
export const all: Row = { id: "all", prefix: "/" };

export function probeEverything(t: Story): void {
  probeRequests(t, Object.fromEntries(REQUESTS.map((request) => [request.host + request.path, request])));
}

/** Worked out from the rows alone. */
export function answersOf(rows: readonly Row[]): Record<string, string> {
  return Object.fromEntries(
    REQUESTS.map(({ host, path }) => {
      const row = rows.find((it) => path.startsWith(it.prefix) && (it.host ?? host) === host);
      return [host + path, row ? (row.forward?.answer ?? `200 ${row.body ?? row.id}`) : "404"];
    }),
  );
}

export type TableProps = Partial<ListenerRuleTableProps> & { listenerArn: string };

export function tableOf(stack: TerraformStack, rows: readonly Row[], props: TableProps): ListenerRuleTable {
  const name = props.name ?? "routes";
  const table = new ListenerRuleTable(stack, name, { name, priorityRange: { from: 10000, to: 50000 }, ...props });
  for (const { id, prefix, host, body, forward, movedFrom } of rows) {
    table.addRule(id, {
      conditions: { paths: [`${prefix}*`], ...(host && { hosts: [host] }) },
      action: forward ? ListenerAction.forward(forward) : says(body ?? id),
      movedFrom,
    });
  }
  return table;
}

/** Unchecked, since a reorder of overlapping rules leaves some of them unreachable, which the checks refuse. */
export function applyTable(t: Story, rows: readonly Row[], props: TableProps, options: ApplyOptions = {}) {
  const version = (stack: TerraformStack) => tableOf(stack, rows, props);
  return t.apply(version, { unchecked: true, serves: answersOf(rows), ...options });
}

/** The same rows as the provider's own rules, numbered by their place. */
export function plainPriorities(rows: readonly Row[], listenerArn: string, priorityOf = (index: number) => index + 1) {
  return (stack: TerraformStack) =>
    rows.forEach(({ id, prefix, host, body, forward }, index) => {
      rawRule(stack, id, "", body ?? id, {
        listenerArn,
        priority: priorityOf(index),
        condition: [{ pathPattern: { values: [`${prefix}*`] } }, ...(host ? [{ hostHeader: { values: [host] } }] : [])],
        ...(forward && { action: [{ type: "forward", targetGroupArn: forward.arn }] }),
      });
    });
}
