/** The functions on a distribution's cache behaviors. */
import { ORIGIN_EVENTS, VIEWER_EVENTS } from "../../aws/edge/limits";
import type { Model, Resource, Value } from "../../model/types";
import { quoted } from "../phrase";
import { bodiesOfType } from "./values";

export type Kind = "function" | "lambda";

export const KINDS = {
  function: {
    block: "function_association",
    arn: "function_arn",
    name: "a CloudFront Function",
    events: VIEWER_EVENTS,
  },
  lambda: {
    block: "lambda_function_association",
    arn: "lambda_arn",
    name: "a Lambda@Edge function",
    events: [...VIEWER_EVENTS, ...ORIGIN_EVENTS] as readonly string[],
  },
} as const;

export interface Association {
  readonly distribution: Resource;
  /** "the default cache behavior" */
  readonly behavior: string;
  /** The kind of its block. */
  readonly kind: Kind;
  readonly block: Value;
  readonly event: string | undefined;
  readonly arn: Value;
  /** False in a `dynamic` block that may yield nothing. */
  readonly isCertain: boolean;
  /** What the ARN comes from, when that is one resource. */
  readonly source: Resource | undefined;
  /** The resources that it may come from, which cause a finding to stop the synth if they are ours. */
  readonly related: readonly Resource[];
}

/** The associations of each cache behavior. */
export function behaviorsIn(model: Model): Association[][] {
  return bodiesOfType(model, "aws_cloudfront_distribution").flatMap(({ resource: distribution, body }) =>
    body.select("*_cache_behavior").map((behavior) =>
      (["function", "lambda"] as const).flatMap((kind) =>
        behavior.select(KINDS[kind].block).map((block) => {
          const arn = block.get(KINDS[kind].arn);
          return {
            distribution,
            behavior: nameOf(behavior),
            kind,
            block,
            event: block.get("event_type").string(),
            arn,
            isCertain: behavior.get(KINDS[kind].block).items() !== undefined,
            source: arn.target()?.to,
            related: arn.references().map(({ to }) => to),
          };
        }),
      ),
    ),
  );
}

export function associationsIn(model: Model, kind?: Kind): Association[] {
  return behaviorsIn(model)
    .flat()
    .filter((association) => association.kind === (kind ?? association.kind));
}

/** The kind of function that an association's ARN names, whatever block it stands in. */
export function kindOfArn({ arn, source }: Association): Kind | undefined {
  if (source?.type === "aws_cloudfront_function") return "function";
  if (source?.type === "aws_lambda_function" || source?.type === "aws_lambda_alias") return "lambda";
  const [start] = arn.parts();
  const service = typeof start === "string" ? /^arn:[\w-]+:(\w+):/.exec(start)?.[1] : undefined;
  return service === "cloudfront" ? "function" : service === "lambda" ? "lambda" : undefined;
}

/** False when `edge-wrong-association` reports it, so that the other rules leave it out. */
export function isInItsBlock(association: Association): boolean {
  return !association.arn.isAbsent && (kindOfArn(association) ?? association.kind) === association.kind;
}

function nameOf(behavior: Value): string {
  if (behavior.path[0] === "default_cache_behavior") return "the default cache behavior";
  const pattern = behavior.get("path_pattern").string();
  return pattern === undefined ? "an ordered cache behavior" : `the cache behavior for ${quoted(pattern)}`;
}
