import {
  CloudfrontDistribution,
  type CloudfrontDistributionConfig,
  type CloudfrontDistributionDefaultCacheBehavior,
} from "@cdktf/provider-aws/lib/cloudfront-distribution";
import type { Construct } from "constructs";

/** A handler that its label tells apart from others. */
export const handler = (label = "a"): string => `function handler(event) { return event.request; } // ${label}`;

/** `aws_cloudfront_distribution.site`, with these functions on its default behavior. */
export function site(
  scope: Construct,
  functions: Pick<CloudfrontDistributionDefaultCacheBehavior, "functionAssociation" | "lambdaFunctionAssociation"> = {},
  config: Partial<CloudfrontDistributionConfig> = {},
): CloudfrontDistribution {
  return new CloudfrontDistribution(scope, config.comment ?? "site", {
    enabled: true,
    comment: "site",
    waitForDeployment: false,
    origin: [{ originId: "origin", domainName: "origin.example.com" }],
    defaultCacheBehavior: {
      targetOriginId: "origin",
      viewerProtocolPolicy: "redirect-to-https",
      allowedMethods: ["GET", "HEAD"],
      cachedMethods: ["GET", "HEAD"],
      cachePolicyId: "658327ea-f89d-4fab-a63d-7e88639e58f6",
      ...functions,
    },
    restrictions: { geoRestriction: { restrictionType: "none" } },
    viewerCertificate: { cloudfrontDefaultCertificate: true },
    ...config,
  });
}
