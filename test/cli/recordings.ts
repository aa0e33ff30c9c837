import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export const ENGINES = ["terraform", "tofu"];

/** Where test/apply/rules/plan-cases.test.ts records an engine's real plan of every case, and its state. */
export const recording = (engine: string, kind: "plan" | "state") =>
  join(__dirname, "../rules/plan/fixtures", `${engine}.${kind}.json.gz`);

export const recorded = (engine: string, kind: "plan" | "state") =>
  gunzipSync(readFileSync(recording(engine, kind))).toString();
