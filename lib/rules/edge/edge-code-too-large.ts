import { MAX_CODE_BYTES } from "../../aws/edge/limits";
import { say } from "../phrase";
import type { Rule } from "../rule";
import { detailOf } from "./code";
import { bodiesOfType, knownText } from "./values";

export const edgeCodeTooLarge: Rule = {
  id: "edge-code-too-large",
  summary: "A CloudFront Function's code is over 10,240 bytes",
  *check(model) {
    for (const { resource, body } of bodiesOfType(model, "aws_cloudfront_function")) {
      const code = body.get("code");
      const bytes = Buffer.from(knownText(code).normalize("NFC"));
      if (bytes.length <= MAX_CODE_BYTES) continue;
      const size = `${code.string() === undefined ? "at least " : ""}${bytes.length}`;
      const line = bytes.subarray(0, MAX_CODE_BYTES).toString().split("\n").length;
      const file = detailOf(resource, "file");
      yield {
        severity: "error",
        subject: resource,
        at: typeof file === "string" ? { path: code.path, position: { file, line } } : code,
        message: say`the code is ${size} bytes in UTF-8, and CloudFront takes at most ${MAX_CODE_BYTES}`,
        note: say`it passes the limit on line ${line}; comments and constants count`,
        fix: "shorten or minify the code, or move its data to a key value store",
      };
    }
  },
};
