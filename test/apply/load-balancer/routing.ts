/** Routes a request through the local AWS's listeners, as an Application Load Balancer would. */
import { BlockList } from "node:net";
import type { Json, Serving, Story } from "../harness";

export interface Request {
  /** @default "example.com" */
  readonly host?: string;
  /** @default "/" */
  readonly path?: string;
  /** @default "GET" */
  readonly method?: string;
  /** By their names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly query?: Readonly<Record<string, string>>;
  /** @default "192.0.2.1" */
  readonly sourceIp?: string;
  /** `<load balancer>:<port>`. @default "shared:80", which `createListener` makes */
  readonly listener?: string;
}

/** A listener's rules in order, without its default. */
export function rulesOf(serving: Serving, listener = "shared:80"): Json[] {
  return serving.elasticloadbalancing[listener].rules.slice(0, -1);
}

/** The rule that answers a request, which may be the listener's default. */
export function ruleFor(serving: Serving, request: Request): Json {
  const rules: Json[] = serving.elasticloadbalancing[request.listener ?? "shared:80"]?.rules ?? [];
  return rules.find((rule) => rule.conditions.every((condition: Json) => holds(condition, request)));
}

/**
 * What a request gets: `404`, `200 <body>`, `302 <host><path>`, the targets (`10.0.0.1:80`) or their shares, `503` from an
 * empty group, or `no listener`. Authentication stands in front: `jwt-validation > 200 ok`.
 */
export function answerTo(serving: Serving, request: Request): string {
  return ruleFor(serving, request)?.actions.map(outcomeOf).join(" > ") ?? "no listener";
}

/** Adds a probe for each request, under its name. A string is a path. */
export function probeRequests(t: Story, requests: Readonly<Record<string, Request | string>>): void {
  for (const [name, request] of Object.entries(requests)) {
    t.probe(name, (serving) => answerTo(serving, typeof request === "string" ? { path: request } : request));
  }
}

function outcomeOf({ type, groups, response }: Json): string {
  if (type === "fixed-response") return `${response.StatusCode} ${response.MessageBody ?? ""}`.trim();
  if (type === "redirect") return `${response.StatusCode.slice(5)} ${response.Host}${response.Path}`;
  if (type !== "forward") return type;
  const live: Json[] = groups.filter((group: Json) => group.weight > 0);
  const total = live.reduce((sum, group) => sum + group.weight, 0);
  const share = (group: Json) => (live.length > 1 ? ` ${(100 * group.weight) / total}%` : "");
  const shares = live.map((group) => (group.targets.toSorted().join("+") || "503") + share(group));
  return shares.sort().join(", ") || "503";
}

function holds(condition: Json, request: Request): boolean {
  const { host = "example.com", path = "/", method = "GET", headers = {}, query = {} } = request;
  const values: Json[] = condition.Values ?? [];
  const matches = (text: string | undefined, flags: string) =>
    text !== undefined &&
    (values.some((value) => glob(value, flags).test(text)) ||
      (condition.RegexValues ?? []).some((value: string) => new RegExp(value, flags).test(text)));
  switch (condition.field) {
    case "host-header":
      return matches(host, "i");
    case "path-pattern":
      return matches(path, "");
    case "http-header":
      return matches(headers[condition.HttpHeaderName.toLowerCase()], "i");
    case "http-request-method":
      return values.includes(method);
    case "query-string":
      return values.some(({ Key, Value }) =>
        Object.entries(query).some(([key, value]) => glob(Key || "*", "i").test(key) && glob(Value, "i").test(value)),
      );
    case "source-ip":
      return values.some((cidr) => contains(cidr, request.sourceIp ?? "192.0.2.1"));
    default:
      throw new Error(`No such condition: ${condition.field}`);
  }
}

function glob(pattern: string, flags: string): RegExp {
  const source = pattern.replace(/[^\w]/g, (mark) => (mark === "*" ? ".*" : mark === "?" ? "." : `\\${mark}`));
  return new RegExp(`^${source}$`, flags);
}

function contains(cidr: string, address: string): boolean {
  const family = (text: string) => (text.includes(":") ? "ipv6" : "ipv4");
  const [network, bits] = cidr.split("/");
  const range = new BlockList();
  range.addSubnet(network, Number(bits), family(network));
  return range.check(address, family(address));
}
