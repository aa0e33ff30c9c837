/** A hand-written distribution, for controls and for what is adopted. */
export const distributionHcl = (associations: string): string => `
  resource "aws_cloudfront_distribution" "site" {
    enabled             = true
    comment             = "site"
    wait_for_deployment = false
    origin {
      origin_id   = "origin"
      domain_name = "origin.example.com"
    }
    default_cache_behavior {
      target_origin_id       = "origin"
      viewer_protocol_policy = "redirect-to-https"
      allowed_methods        = ["GET", "HEAD"]
      cached_methods         = ["GET", "HEAD"]
      cache_policy_id        = "658327ea-f89d-4fab-a63d-7e88639e58f6"
      ${associations}
    }
    restrictions {
      geo_restriction { restriction_type = "none" }
    }
    viewer_certificate { cloudfront_default_certificate = true }
  }`;

export const functionAssociationHcl = (arn: string): string => `
  function_association {
    event_type   = "viewer-request"
    function_arn = ${arn}
  }`;

export const lambdaAssociationHcl = (arn: string): string => `
  lambda_function_association {
    event_type = "origin-request"
    lambda_arn = ${arn}
  }`;
