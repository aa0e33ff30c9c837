import type { TerraformStack } from "cdktf";
import { commentsOf } from "../../cli/adopt/execute";
import { site } from "../../edge/site";
import { distributionHcl, functionAssociationHcl, lambdaAssociationHcl } from "../edge/hcl";
import { allowedFor, codeFor, functionFor, keysFor } from "../edge/viewer";
import { EMPTY_ZIP, story, type Json } from "../harness";
import {
  adopt,
  destroyedBy,
  edited,
  goBack,
  inModule,
  MODULE,
  setVariables,
  stackOf,
  withoutMovedFrom,
} from "./support";

const CODE = "function handler(event) {\n  event.request.uri += `${'/'}\\n`;\n  return event.request;\n}\n";
const KEYS = { "/old": "/new-and-unlisted" };
const atOrigin = { event: "origin-request" };

const hcl = inModule(`
  resource "aws_cloudfront_key_value_store" "redirects" {
    name = "redirects"
  }
  resource "aws_cloudfrontkeyvaluestore_key" "this" {
    for_each            = ${JSON.stringify(KEYS)}
    key_value_store_arn = aws_cloudfront_key_value_store.redirects.arn
    key                 = each.key
    value               = each.value
  }
  resource "aws_cloudfront_function" "this" {
    for_each = toset(["rewrite"])
    name     = each.key
    runtime  = "cloudfront-js-2.0"
    comment  = "Adds a slash"
    code     = ${JSON.stringify(CODE).replace("${", () => "$${")}
    key_value_store_associations = [aws_cloudfront_key_value_store.redirects.arn]
  }
  resource "aws_iam_role" "auth" {
    name = "auth"
    assume_role_policy = jsonencode({
      Version = "2012-10-17"
      Statement = [{
        Effect    = "Allow"
        Action    = "sts:AssumeRole"
        Principal = { Service = ["lambda.amazonaws.com", "edgelambda.amazonaws.com"] }
      }]
    })
  }
  resource "aws_iam_role_policy" "auth" {
    name   = "read"
    role   = aws_iam_role.auth.name
    policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  }
  resource "aws_lambda_function" "auth" {
    count         = 1
    function_name = "auth"
    role          = aws_iam_role.auth.arn
    s3_bucket     = "code"
    s3_key        = "code.zip"
    runtime       = "nodejs22.x"
    handler       = "main.check"
    timeout       = 5
    publish       = true
  }
  ${distributionHcl(
    functionAssociationHcl('aws_cloudfront_function.this["rewrite"].arn') +
      lambdaAssociationHcl("aws_lambda_function.auth[0].qualified_arn"),
  )}`);

function distribution(stack: TerraformStack, { shopProdRewriteFunction, shopProdAuthLambda }: Json): void {
  site(stack, {
    functionAssociation: [shopProdRewriteFunction.association("viewer-request")],
    lambdaFunctionAssociation: [shopProdAuthLambda.association("origin-request")],
  }).moveFromId(`${MODULE}.aws_cloudfront_distribution.site`);
}

story.alsoOnTofu(
  "a function, its store and a Lambda@Edge function are adopted as printed, and then renamed",
  async (t) => {
    await t.aws.call("s3", "CreateBucket", { Bucket: "code" });
    await t.aws.call("s3", "PutObject", { Bucket: "code", Key: "code.zip", Body: EMPTY_ZIP });
    t.probe("code", codeFor());
    t.probe("keys", keysFor());
    t.probe("role", allowedFor("s3:GetObject", atOrigin));
    const serves = { code: CODE, keys: KEYS, role: true };
    await t.apply(hcl, { serves });

    const { source, stateFile } = await adopt(t);
    expect(source).not.toContain(KEYS["/old"]);
    expect(source).toContain("keyValueStore: shopProdRedirectsStore");
    expect(commentsOf(source)).toMatch(/distribution\.site .*function_arn must now be shopProdRewriteFunction\.arn/);
    expect(commentsOf(source)).toContain("lambda_arn must now be shopProdAuthLambda.qualifiedArn");
    setVariables(t, source, { keys: KEYS });
    expect(await destroyedBy(await t.apply(stackOf(source, distribution), { serves }))).toEqual([]);

    await goBack(t, stateFile, hcl);
    await t.apply(stackOf(source, distribution), { serves });

    const renamed = edited(
      withoutMovedFrom(source),
      ['namePrefix: "rewrite"', 'name: "slash"'],
      ['name: "redirects"', 'name: "moved-pages"'],
      ['namePrefix: "auth"', 'name: "sign-in"'],
    );
    const { after } = await t.apply(stackOf(renamed, distribution), { serves });
    const serving = await t.aws.serving();
    expect([after.code, functionFor()(serving), functionFor(atOrigin)(serving)]).toEqual([CODE, "slash", "sign-in:1"]);
  },
);
