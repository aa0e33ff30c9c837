/** HCL for the plan rules' cases and stories. `more` is any further arguments. */

export const CREATE_FIRST = "lifecycle { create_before_destroy = true }";

/** In the recorded plans as a sensitive value. */
export const SECRET = "hunter2";

export const block = (type: string, name: string, ...lines: string[]) =>
  `resource "${type}" "${name}" {\n${lines.join("\n")}\n}\n`;

export const moved = (from: string, to: string) => `moved {\nfrom = ${from}\nto = ${to}\n}\n`;

export const group = (name: string, ...more: string[]) =>
  block(
    "aws_lb_target_group",
    name,
    'protocol = "HTTP"\nvpc_id = var.vpc\ntarget_type = "ip"',
    ...(more.some((line) => line.startsWith("port")) ? more : ["port = 80", ...more]),
  );

export const answer = (body: string, kind = "action") =>
  `${kind} {\ntype = "fixed-response"\nfixed_response {\ncontent_type = "text/plain"\nstatus_code = 200\nmessage_body = "${body}"\n}\n}`;

export const forward = (to: string) =>
  `action {\ntype = "forward"\ntarget_group_arn = aws_lb_target_group.${to}.arn\n}`;

export const split = (weights: Record<string, number>) => {
  const groups = Object.entries(weights).map(
    ([name, weight]) => `target_group {\narn = aws_lb_target_group.${name}.arn\nweight = ${weight}\n}`,
  );
  return `action {\ntype = "forward"\nforward {\n${groups.join("\n")}\n}\n}`;
};

/** It matches the path of its own name, and answers with that name unless it is given an action. */
export const rule = (name: string, priority: number | string, ...more: string[]) =>
  block(
    "aws_lb_listener_rule",
    name,
    `priority = ${priority}\ncondition {\npath_pattern { values = ["/${name}"] }\n}`,
    ...(more.some((line) => line.startsWith("listener_arn")) ? [] : ["listener_arn = var.listener"]),
    ...(more.some((line) => line.startsWith("action")) ? [] : [answer(name)]),
    ...more,
  );

export const listener = (name: string, ...more: string[]) =>
  block(
    "aws_lb_listener",
    name,
    "load_balancer_arn = var.balancer\nport = 8080",
    answer("ok", "default_action"),
    ...more,
  );

export const targets = (addresses: string[], ...more: string[]) =>
  block(
    "aws_lb_target_group_attachment",
    "web",
    `for_each = toset(${JSON.stringify(addresses)})`,
    "target_group_arn = aws_lb_target_group.web.arn\ntarget_id = each.key\nport = 80",
    ...more,
  );

export const barrier = block(
  "terraform_data",
  "barrier",
  "input = [for member in aws_lb_target_group_attachment.web : member.id]",
);

export const edgeFunction = (name: string, ...more: string[]) =>
  block(
    "aws_cloudfront_function",
    name,
    'runtime = "cloudfront-js-2.0"\ncode = "function handler(event) { return event.request; }"',
    ...more,
  );

export const distribution = (...inBehavior: string[]) =>
  block(
    "aws_cloudfront_distribution",
    "site",
    "enabled = true\nwait_for_deployment = false",
    'origin {\norigin_id = "o"\ndomain_name = "site.s3.amazonaws.com"\n}',
    'restrictions {\ngeo_restriction { restriction_type = "none" }\n}',
    "viewer_certificate { cloudfront_default_certificate = true }",
    'default_cache_behavior {\ntarget_origin_id = "o"\nviewer_protocol_policy = "allow-all"',
    'allowed_methods = ["GET", "HEAD"]\ncached_methods = ["GET", "HEAD"]',
    'forwarded_values {\nquery_string = false\ncookies { forward = "none" }\n}',
    ...inBehavior,
    "}",
  );

export const runs = (name: string) =>
  `function_association {\nevent_type = "viewer-request"\nfunction_arn = aws_cloudfront_function.${name}.arn\n}`;

export const lambda = (...more: string[]) =>
  block(
    "aws_lambda_function",
    "f",
    'role = var.role\nruntime = "nodejs22.x"\nhandler = "index.handler"\ns3_bucket = var.bucket\ns3_key = "code.zip"',
    ...more,
  );

export const permission = (principal: string, ...more: string[]) =>
  block(
    "aws_lambda_permission",
    "p",
    `action = "lambda:InvokeFunction"\nprincipal = "${principal}.amazonaws.com"`,
    ...(more.some((line) => line.startsWith("function_name")) ? more : ["function_name = var.function", ...more]),
  );

export const IN_API = "rest_api_id = aws_api_gateway_rest_api.api.id";

export const restApi = (name = "api") => block("aws_api_gateway_rest_api", name, "name = var.name");

/** An API with these methods on its root, deployed to the stage "live". */
export const deployedApi = (verbs: string[], { integration = ['type = "MOCK"'], stage = [] as string[] } = {}) => {
  const each = [`for_each = toset(${JSON.stringify(verbs)})`, IN_API];
  const onRoot = "resource_id = aws_api_gateway_rest_api.api.root_resource_id";
  const verb = "http_method = aws_api_gateway_method.m[each.key].http_method";
  return (
    restApi() +
    block("aws_api_gateway_method", "m", ...each, onRoot, 'http_method = each.key\nauthorization = "NONE"') +
    block("aws_api_gateway_integration", "i", ...each, onRoot, verb, ...integration) +
    block(
      "aws_api_gateway_deployment",
      "d",
      IN_API,
      'triggers = { routes = join(",", keys(aws_api_gateway_integration.i)) }',
      CREATE_FIRST,
    ) +
    block(
      "aws_api_gateway_stage",
      "live",
      IN_API,
      'stage_name = "live"\ndeployment_id = aws_api_gateway_deployment.d.id',
      ...stage,
    )
  );
};

export const usagePlan = (...more: string[]) =>
  block(
    "aws_api_gateway_usage_plan",
    "plan",
    "name = var.name",
    "api_stages {\napi_id = aws_api_gateway_rest_api.api.id\nstage = aws_api_gateway_stage.live.stage_name\n}",
    ...more,
  );
