import { importErrors } from "../../aws/rest-api/import-errors";
import { printable } from "../../aws/rest-api/unknown";
import type { Rule } from "../rule";
import { restApisOf } from "./apis";
import { definitionsOf } from "./definitions";

export const rejectedImport: Rule = {
  id: "rejected-import",
  summary: "API Gateway does not import an OpenAPI document as it stands",
  *check(model) {
    for (const { document, syntaxError, settings, locate } of restApisOf(model).flatMap(definitionsOf)) {
      if (syntaxError) {
        yield {
          ...locate([]),
          // YAML parsers differ in what they let pass.
          severity: syntaxError.isJson ? "error" : "warning",
          message: `the OpenAPI document cannot be read at its line ${syntaxError.line}: ${syntaxError.problem}`,
          fix: "correct the document there",
        };
      }
      // An empty object is a module's default, which its caller replaces.
      if (!document || Object.keys(document).length === 0) continue;
      const failsOnWarnings = settings.get("fail_on_warnings").boolean() === true;
      for (const { at, problem, fix, isWarning } of importErrors(document)) {
        const isRejected = !isWarning || failsOnWarnings;
        yield {
          ...locate(at),
          severity: isRejected ? "error" : "warning",
          message: `API Gateway ${isRejected ? "rejects" : "ignores part of"} the document: ${printable(problem)}`,
          fix,
        };
      }
    }
  },
};
