/** Parameter mappings, from "Parameter mapping source reference for REST APIs" in AWS's guide. */
import type { Path } from "../../model/types";
import { memberAt, membersOf } from "./document";
import { isUnknown, knownText, lacks } from "./unknown";

export interface MappingProblem {
  /** Below the integration or the response. */
  readonly at: Path;
  /** Completes "the integration of ...". */
  readonly problem: string;
  readonly fix: string;
}

const EXPRESSION = /^\s*('|(method\.request|integration\.response|context|stageVariables)\b)/;
const PLACEHOLDER = /(?<!\$)\{([\w.-]+)\}/g;

/** Values are never quoted: a header may hold a key. */
export function* expressionProblems(holder: unknown, key: string): Generator<MappingProblem> {
  for (const [name, value] of membersOf(memberAt(holder, key))) {
    const text = knownText(value);
    if (!text || EXPRESSION.test(text)) continue;
    yield {
      at: [key, name],
      problem: `maps ${JSON.stringify(name)} from something that is no mapping expression, which AWS refuses`,
      fix: `put fixed text in single quotes, as in "'text'", or name a source such as context.requestId`,
    };
  }
}

/** AWS deploys a URI with a placeholder that nothing fills, and then fails each request. */
export function* placeholderProblems(integration: unknown): Generator<MappingProblem> {
  const uri = memberAt(integration, "uri");
  const templates = memberAt(integration, "requestTemplates");
  const mayOverride = (it: unknown): boolean => isUnknown(it) || String(it).includes("requestOverride");
  if (typeof uri !== "string" || isUnknown(templates) || membersOf(templates).some(([, it]) => mayOverride(it))) return;
  for (const name of new Set([...uri.matchAll(PLACEHOLDER)].map(([, it]) => it))) {
    const target = `integration.request.path.${name}`;
    if (!lacks(integration, "requestParameters", target)) continue;
    yield {
      at: ["uri"],
      problem: `has {${name}} in its address and nothing to fill it, so each request fails with 500`,
      fix: `map ${target} in its request parameters, from one of the route's`,
    };
  }
}
