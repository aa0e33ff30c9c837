import { aws, block, CREATE_FIRST, lifecycle } from "../../rules/general/hcl";
import { distributionHcl, functionAssociationHcl } from "../edge/hcl";
import { functionFor } from "../edge/viewer";
import { proves } from "./proof";

const CODE = JSON.stringify("function handler(event) {return event.request}");
const fn = (name: string, ...more: string[]) =>
  aws("cloudfront_function.f", `name = "${name}"; runtime = "cloudfront-js-2.0"; code = ${CODE}`, ...more);
const site = distributionHcl(functionAssociationHcl("aws_cloudfront_function.f.arn"));

proves("deleted-while-in-use", "renaming a function", async ({ t, fixed, apply }) => {
  const version = (name: string) => fn(name, fixed ? CREATE_FIRST : "") + site;
  t.probe("home", functionFor());
  await apply(version("old"));
  await apply(version("new"), { jams: /FunctionInUse/ }, { serves: { home: "new" } });
});

proves("deleted-while-in-use", "renaming a key value store", async ({ fixed, apply }) => {
  const version = (name: string) =>
    aws("cloudfront_key_value_store.s", `name = "${name}"`, fixed ? CREATE_FIRST : "") +
    fn("f", "key_value_store_associations = [aws_cloudfront_key_value_store.s.arn]");
  await apply(version("old"));
  await apply(version("new"), { jams: /CannotDeleteEntityWhileInUse/ });
});

proves("deleted-while-in-use", "switching to another headers policy", async ({ fixed, apply }) => {
  const version = (key: string) =>
    aws(
      "cloudfront_response_headers_policy.p",
      `for_each = toset(["${key}"]); name = each.key`,
      'custom_headers_config { items { header = "X-Site"; value = each.key; override = true } }',
      fixed ? CREATE_FIRST : "",
    ) + distributionHcl("response_headers_policy_id = one(values(aws_cloudfront_response_headers_policy.p)).id");
  await apply(version("old"));
  await apply(version("new"), { jams: /ResponseHeadersPolicyInUse/ });
});

proves("name-clash-on-replace", "a triggered function", async ({ t, fixed, apply }) => {
  const version = (revision: string) =>
    block("resource", "terraform_data.revision", `input = "${revision}"`) +
    fn(
      fixed ? "f-${substr(sha1(terraform_data.revision.input), 0, 8)}" : "f",
      lifecycle("create_before_destroy = true", "replace_triggered_by = [terraform_data.revision]"),
    ) +
    site;
  t.probe("home", functionFor());
  await apply(version("a"));
  await apply(version("b"), { jams: /FunctionAlreadyExists/ });
});
