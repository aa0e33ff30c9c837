import { AUTHENTICATION_ACTIONS, ROUTING_ACTIONS, actionsOfType, knownActions } from "../../aws/load-balancer/actions";
import { actionListsOf, type ActionList } from "../../aws/load-balancer/listener-rules";
import type { Value } from "../../model/types";
import { quoted } from "../phrase";
import type { Rule } from "../rule";
import { asHazards, outsideRange, tooLong, type Violation } from "./violations";

const CONTENT_TYPES = ["text/plain", "text/css", "text/html", "application/javascript", "application/json"];

function* violationsOf({ actions, listener }: ActionList): Generator<Violation> {
  const all = actions.items() ?? [];
  const routing = actionsOfType(all, ROUTING_ACTIONS);
  if (routing.length > 1 || (routing.length === 0 && knownActions(actions))) {
    const message = `there are ${routing.length} routing actions, and AWS needs exactly one`;
    yield { at: routing[1] ?? actions, message, fix: "end with one forward, redirect or fixed response" };
  }
  const [, second] = actionsOfType(all, AUTHENTICATION_ACTIONS);
  if (second) {
    const message = "there is a second authentication action, and AWS allows one";
    yield { at: second, message, fix: "keep one of OIDC, Cognito and JWT" };
  }
  for (const action of routing) {
    const type = action.get("type").string();
    if (type === "forward") yield* forwardViolations(action.get("forward"));
    else if (type === "redirect") yield* redirectViolations(action.get("redirect"), listener);
    else yield* responseViolations(action.get("fixed_response"));
  }
}

function* forwardViolations(forward: Value): Generator<Violation> {
  if (forward.isAbsent) return;
  const groups = forward.get("target_group").items();
  if (groups && (groups.length === 0 || groups.length > 5)) {
    yield { at: forward, message: `the forward has ${groups.length} target groups`, fix: "give it 1 to 5" };
  }
  for (const group of groups ?? []) yield* outsideRange(group.get("weight"), "a weight", 0, 999);
  if (forward.get("stickiness", "enabled").boolean()) {
    yield* outsideRange(forward.get("stickiness", "duration"), "the stickiness in seconds", 1, 604_800);
  }
}

function* redirectViolations(redirect: Value, listener: Value | undefined): Generator<Violation> {
  if (redirect.isAbsent) return;
  const status = redirect.get("status_code").string();
  if (status !== undefined && status !== "HTTP_301" && status !== "HTTP_302") {
    const message = `the redirect's status is ${quoted(status)}, which AWS refuses`;
    yield { at: redirect.get("status_code"), message, fix: "use HTTP_301 or HTTP_302" };
  }
  const listens = (name: string): string | undefined => listener?.get(name).string()?.toUpperCase();
  const keeps = (name: string, ...same: (string | undefined)[]): boolean =>
    redirect.get(name).isAbsent || same.some((text) => text !== undefined && text === redirect.get(name).string());
  const keepsPlace = keeps("host", "#{host}") && keeps("path", "/#{path}");
  if (
    keepsPlace &&
    keeps("protocol", "#{protocol}", listens("protocol")) &&
    keeps("port", "#{port}", listens("port"))
  ) {
    const message = "the redirect leads back to the same place, and AWS refuses the loop";
    yield { at: redirect, message, fix: "change the protocol, host, port or path" };
  }
  if (listens("protocol") === "HTTPS" && redirect.get("protocol").string() === "HTTP") {
    const message = "the redirect goes from HTTPS to HTTP, which AWS refuses";
    yield { at: redirect.get("protocol"), message, fix: "redirect to HTTPS" };
  }
  const path = redirect.get("path").string();
  if (path !== undefined && !path.startsWith("/")) {
    yield {
      at: redirect.get("path"),
      message: `the redirect's path ${quoted(path)} is relative`,
      fix: "start it with /",
    };
  }
  yield* outsideRange(redirect.get("port"), "the redirect's port", 1, 65_535);
  for (const part of ["host", "path", "query"]) yield* tooLong(redirect.get(part), `the redirect's ${part}`, 128);
}

function* responseViolations(response: Value): Generator<Violation> {
  const status = response.get("status_code").string();
  if (status !== undefined && !/^[245]\d\d$/.test(status)) {
    const message = `the fixed response's status is ${quoted(status)}, which AWS refuses`;
    yield { at: response.get("status_code"), message, fix: "use 2xx, 4xx or 5xx; for 3xx, use a redirect" };
  }
  const type = response.get("content_type").string();
  if (type !== undefined && !CONTENT_TYPES.includes(type)) {
    const message = `the fixed response's content type is ${quoted(type)}, which AWS refuses`;
    yield { at: response.get("content_type"), message, fix: `use one of ${CONTENT_TYPES.join(", ")}` };
  }
  yield* tooLong(response.get("message_body"), "the fixed response's body", 1024);
}

export const invalidRuleAction: Rule = {
  id: "invalid-rule-action",
  summary: "The actions of a rule or a listener break one of AWS's limits",
  *check(model) {
    for (const list of actionListsOf(model)) yield* asHazards(list.resource, violationsOf(list), list.rule);
  },
};
