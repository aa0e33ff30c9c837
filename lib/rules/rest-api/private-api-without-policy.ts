import { POLICY } from "../../aws/rest-api/document";
import { lacks } from "../../aws/rest-api/unknown";
import { bodiesOf } from "../../model/instances";
import { argument, inTerms, say } from "../phrase";
import type { Rule } from "../rule";
import { restApisOf } from "./apis";
import { definitionsOf } from "./definitions";

export const privateApiWithoutPolicy: Rule = {
  id: "private-api-without-policy",
  summary: "A private API has no resource policy",
  *check(model) {
    for (const api of restApisOf(model)) {
      const deployments = api.parts("deployment");
      if (!api.resource || deployments.length === 0) continue;
      if (api.parts("rest_api_policy").length > 0 || api.mayHaveUnseen("rest_api_policy")) continue;
      if (definitionsOf(api).some(({ document }) => !document || !lacks(document, POLICY))) continue;
      const type = bodiesOf(api.resource)
        .filter((settings) => settings.get("policy").isAbsent || settings.get("policy").string() === "")
        .flatMap((settings) => settings.select("endpoint_configuration.types"))
        .find((value) => value.string() === "PRIVATE");
      if (!type) continue;
      const allows = "a policy that allows `execute-api:Invoke` from your VPC endpoints";
      const setPolicy =
        api.parts("rest_api_put").length > 0
          ? `add ${allows} to the document, as ${POLICY}`
          : say`set ${argument("policy")} to ${allows}, and hash it in the deployment's ${argument("triggers")}`;
      yield {
        severity: "error",
        subject: api.resource,
        at: type,
        related: deployments,
        message: "AWS refuses to deploy a private API that has no resource policy",
        fix: inTerms({ hcl: setPolicy, typescript: setPolicy, construct: `call \`attachPolicy\` with ${allows}` }),
      };
    }
  },
};
