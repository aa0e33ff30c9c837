/** Probes: what a viewer's request would run at the edge. A distribution goes by its comment. */
import type { Json, Probe, Serving } from "../harness";

export const NO_DISTRIBUTION = "no such distribution";
export const ORIGIN = "straight to the origin";
export const BROKEN = "503 from the edge";

export interface Viewer {
  /** @default the only distribution */
  readonly site?: string;
  /** A behavior's path pattern. @default "default" */
  readonly behavior?: string;
  /** @default "viewer-request" */
  readonly event?: string;
}

function probe({ site, behavior = "default", event = "viewer-request" }: Viewer, answer: (fn: Json) => unknown): Probe {
  return (serving: Serving) => {
    const distribution = Object.values<Json>(serving.cloudfront).find(({ comment }) => (site ?? comment) === comment);
    if (!distribution?.enabled) return NO_DISTRIBUTION;
    const fn = (distribution.behaviours[behavior] ?? distribution.behaviours.default)[event];
    if (!fn) return ORIGIN;
    return fn.code === null || fn.actions === null ? BROKEN : answer(fn);
  };
}

/** The published code of the CloudFront Function, or the index.js of the Lambda@Edge version. */
export const codeFor = (viewer: Viewer = {}): Probe => probe(viewer, ({ code }) => code);

export const runtimeFor = (viewer: Viewer = {}): Probe => probe(viewer, ({ runtime }) => runtime);

/** The name of the function, and for Lambda@Edge its version: `auth:2`. */
export const functionFor = (viewer: Viewer = {}): Probe => probe(viewer, (fn) => fn.function ?? fn.lambda);

/** All the keys that the function can read, or null when it has no store. */
export const keysFor = (viewer: Viewer = {}): Probe => probe(viewer, ({ stores }) => Object.values(stores)[0] ?? null);

/** Whether the role of the Lambda@Edge version allows an action. */
export const allowedFor = (action: string, viewer: Viewer = {}): Probe =>
  probe(viewer, ({ actions }) => actions.includes(action));
