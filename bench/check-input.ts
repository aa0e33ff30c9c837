/** Terraform as teams write it: services behind one load balancer, with APIs, distributions and a shared module. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SERVICES_PER_FILE = 5;

const VERSIONS = `terraform {
  required_version = ">= 1.5"
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}
`;

const SHARED = `${VERSIONS}
provider "aws" {
  region = "eu-west-1"
}

variable "environment" {
  type    = string
  default = "prod"
}

variable "vpc_id" {
  type = string
}

locals {
  tags = { Environment = var.environment, ManagedBy = "terraform" }
}

resource "aws_lb" "main" {
  name = "main-\${var.environment}"
  tags = local.tags
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.main.arn
  port              = 80
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}
`;

const FUNCTION_MODULE = `${VERSIONS}
variable "name" {
  type = string
}

variable "settings" {
  type = object({ memory = optional(number, 128), variables = optional(map(string), {}) })
}

resource "aws_iam_role" "this" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_lambda_function" "this" {
  function_name = var.name
  role          = aws_iam_role.this.arn
  runtime       = "nodejs22.x"
  handler       = "index.handler"
  filename      = "\${var.name}.zip"
  memory_size   = var.settings.memory
  dynamic "environment" {
    for_each = length(var.settings.variables) > 0 ? [true] : []
    content {
      variables = var.settings.variables
    }
  }
}

output "function" {
  value = aws_lambda_function.this
}
`;

function service(index: number): string {
  const id = `service_${index}`;
  // One service in ten has a hazard, so that reporting is measured too.
  const createFirst = `lifecycle {\n    create_before_destroy = ${index % 10 !== 0}\n  }`;
  return `# Service ${index}
variable "${id}_paths" {
  description = "Path patterns, by the priority of their rule"
  type        = map(list(string))
  default = {
    ${index * 10 + 1} = ["/s${index}/api/*", "/s${index}/health"]
    ${index * 10 + 2} = ["/s${index}/admin/*"]
  }
}

locals {
  ${id}_name = "s${index}-\${var.environment}"
  ${id}_tags = merge(local.tags, { Service = local.${id}_name })
}

resource "aws_lb_target_group" "${id}" {
  name_prefix = "s${index % 10_000}"
  port        = 8080
  protocol    = "HTTP"
  target_type = "ip"
  vpc_id      = var.vpc_id
  tags        = local.${id}_tags
  health_check {
    path = "/health"
  }
  ${createFirst}
}

resource "aws_lb_listener_rule" "${id}" {
  for_each     = var.${id}_paths
  listener_arn = aws_lb_listener.http.arn
  priority     = each.key
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.${id}.arn
  }
  condition {
    path_pattern {
      values = each.value
    }
  }
}

resource "aws_ecs_service" "${id}" {
  name            = local.${id}_name
  task_definition = "\${local.${id}_name}:1"
  desired_count   = var.environment == "prod" ? 3 : 1
  depends_on      = [aws_lb_listener_rule.${id}]
  load_balancer {
    target_group_arn = aws_lb_target_group.${id}.arn
    container_name   = "app"
    container_port   = 8080
  }
}

module "${id}" {
  source   = "./modules/function"
  name     = local.${id}_name
  settings = { variables = { for name, value in local.${id}_tags : upper(name) => value } }
}

resource "aws_api_gateway_rest_api" "${id}" {
  name = local.${id}_name
  body = jsonencode({
    openapi = "3.0.1"
    info    = { title = local.${id}_name, version = "1" }
    paths = {
      for path in ["/orders", "/users"] : path => {
        get = {
          x-amazon-apigateway-integration = {
            type       = "aws_proxy"
            httpMethod = "POST"
            uri        = module.${id}.function.invoke_arn
          }
        }
      }
    }
  })
}

resource "aws_lambda_permission" "${id}" {
  action        = "lambda:InvokeFunction"
  function_name = module.${id}.function.function_name
  principal     = "apigateway.amazonaws.com"
  source_arn    = "\${aws_api_gateway_rest_api.${id}.execution_arn}/*"
}

resource "aws_api_gateway_deployment" "${id}" {
  rest_api_id = aws_api_gateway_rest_api.${id}.id
  triggers    = { body = sha1(aws_api_gateway_rest_api.${id}.body) }
  depends_on  = [aws_lambda_permission.${id}]
  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_api_gateway_stage" "${id}" {
  rest_api_id   = aws_api_gateway_rest_api.${id}.id
  deployment_id = aws_api_gateway_deployment.${id}.id
  stage_name    = "live"
}

resource "aws_cloudfront_function" "${id}" {
  name    = local.${id}_name
  runtime = "cloudfront-js-2.0"
  code    = <<-JS
    function handler(event) {
      var request = event.request;
      request.headers["x-service"] = { value: "\${local.${id}_name}" };
      return request;
    }
  JS
  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_cloudfront_distribution" "${id}" {
  enabled = true
  origin {
    origin_id   = "main"
    domain_name = aws_lb.main.dns_name
  }
  default_cache_behavior {
    target_origin_id       = "main"
    viewer_protocol_policy = "redirect-to-https"
    allowed_methods        = ["GET", "HEAD"]
    cached_methods         = ["GET", "HEAD"]
    dynamic "function_association" {
      for_each = { viewer-request = aws_cloudfront_function.${id}.arn }
      content {
        event_type   = function_association.key
        function_arn = function_association.value
      }
    }
  }
}

output "${id}_priorities" {
  value = [for rule in aws_lb_listener_rule.${id} : rule.priority]
}
`;
}

/** Writes one root module of at least this many lines, and gives their exact number. */
export function writeTerraform(folder: string, leastLines: number): number {
  let lines = 0;
  const write = (file: string, text: string): void => {
    writeFileSync(join(folder, file), text);
    lines += text.split("\n").length - 1;
  };
  mkdirSync(join(folder, "modules/function"), { recursive: true });
  write("main.tf", SHARED);
  write("modules/function/main.tf", FUNCTION_MODULE);
  for (let first = 0; lines < leastLines; first += SERVICES_PER_FILE) {
    write(
      `services-${first}.tf`,
      Array.from({ length: SERVICES_PER_FILE }, (_, index) => service(first + index)).join("\n"),
    );
  }
  return lines;
}
