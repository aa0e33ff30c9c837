import { argument, inTerms, say } from "../phrase";
import type { Rule } from "../rule";
import { codeHazard, problemsIn } from "./code";

const addArn = say`put the store's ARN in ${argument("key_value_store_associations")}`;

export const edgeStoreNotAssociated: Rule = {
  id: "edge-store-not-associated",
  summary: "A CloudFront Function reads a key value store that it is not associated with",
  check: (model) =>
    problemsIn(model, "store-use")
      .filter(({ body }) => body.get("key_value_store_associations").items()?.length === 0)
      .map((problem) => ({
        ...codeHazard(problem),
        fix: inTerms({ hcl: addArn, typescript: addArn, construct: "pass the store as `keyValueStore`" }),
      })),
};
