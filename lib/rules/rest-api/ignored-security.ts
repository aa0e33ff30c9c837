import { operationsOf, schemesPath, membersOf, type Members, type Operation } from "../../aws/rest-api/document";
import { isUnknown, lacks, printable } from "../../aws/rest-api/unknown";
import { inTerms, listOf, quoted, say, type Phrase } from "../phrase";
import type { Rule } from "../rule";
import { append, someOf } from "./apis";
import { documentsOf } from "./definitions";

/** A sample in AWS's guide names `api_key` without declaring it; `sigv4` is the other name that exports use. */
const BUILT_IN = ["api_key", "sigv4"];

const routesOf = (operations: readonly Operation[]): Phrase =>
  listOf(someOf(operations.map(({ method, path }) => quoted(printable(`${method} ${path}`)))));

const schemesIn = ({ security }: Members): string[] =>
  Array.isArray(security) ? security.flatMap(membersOf).map(([name]) => name) : [];

export const ignoredSecurity: Rule = {
  id: "ignored-security",
  summary: "An OpenAPI document asks for security that API Gateway does not apply",
  *check(model) {
    for (const { document, locate } of documentsOf(model)) {
      const operations = operationsOf(document);
      // A preflight is meant to be open.
      const open = operations.filter(({ method, members }) => method !== "OPTIONS" && lacks(members, "security"));
      if (schemesIn(document).length > 0 && open.length > 0) {
        const copy = "copy `security` to each operation, and write `security: []` on those that are public";
        yield {
          ...locate(["security"]),
          severity: "error",
          message: "API Gateway ignores `security` at the root of the document, so routes are open to anyone",
          note: say`there is no other on ${routesOf(open)}`,
          fix: inTerms({ hcl: copy, typescript: `${copy}; RedeployableRestApi with OpenApi does so`, construct: copy }),
        };
      }

      const users = new Map<string, Operation[]>();
      for (const operation of operations)
        for (const name of schemesIn(operation.members)) append(users, name, operation);
      for (const [name, guarded] of users) {
        if (isUnknown(name) || BUILT_IN.includes(name) || !lacks(document, ...schemesPath(document), name)) continue;
        yield {
          ...locate([...guarded[0]!.at, "security"]),
          severity: "error",
          message: `the security scheme ${quoted(name)} is not declared, so it can protect nothing`,
          note: say`it is named by ${routesOf(guarded)}`,
          fix: `declare it in ${schemesPath(document).join(".")}, or correct the name`,
        };
      }
    }
  },
};
