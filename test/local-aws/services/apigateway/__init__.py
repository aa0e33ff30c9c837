"""API Gateway v1: the refusals moto lacks, deployments as snapshots, and a usable OpenAPI import.

Sources: "aws#N" is an issue or pull request of hashicorp/terraform-provider-aws; other repositories
are named in full. None of this was checked against a live account. "Assumed" marks a guess.
"""

import json
import re
from urllib.parse import unquote

from moto.apigateway.models import apigateway_backends
from moto.core import DEFAULT_ACCOUNT_ID as ACCOUNT
from moto.wafv2.models import wafv2_backends
from werkzeug.wrappers import Response

from .openapi import put_rest_api
from .patches import patch, patch_stage, patch_usage_plan
from .refusals import Refused, check_key_has_one_plan, check_siblings, check_unmapped, check_unused, find, reply
from .traffic import SNAPSHOTS, definition, methods, serving, uses

__all__ = ["SERVICE", "handle", "operation", "reset", "serving"]

SERVICE = "apigateway"


def reset():
    SNAPSHOTS.clear()


def operation(request):
    return None if request.method == "GET" else f"{request.method} {request.path}"


def describe(api, status=200):
    """AWS returns the policy with its quotes escaped a second time, and the provider expects that."""
    return reply(api.to_dict() | {"policy": api.policy and json.dumps(api.policy)[1:-1]}, status)


def delete_resource(api, resource):
    for child in [r for r in api.resources.values() if r.parent_id == resource.id]:
        delete_resource(api, child)
    del api.resources[resource.id]


def delete_stage(backend, api, name):
    """Usage plans do not pin a stage: AWS drops the association silently (aws#14100). The WAF
    association goes too (step 5 of the recipe in aws#11344)."""
    del api.stages[name]
    for plan in backend.usage_plans.values():
        plan.api_stages = [s for s in plan.api_stages if not uses(s, api, name)]
    for acl in wafv2_backends[ACCOUNT][api.region_name].wacls.values():
        acl.associated_resources = [a for a in acl.associated_resources if not a.endswith(f"/{api.id}/stages/{name}")]


# ---- Dispatch: each function answers, or returns None to let moto answer


def on_method(verb, resource, name, rest, operations):
    if verb == "PUT" and not rest:
        if name in resource.resource_methods:  # aws/aws-cli#3992. Assumed: PutIntegration does overwrite.
            raise Refused("Conflict", "Method already exists for this resource")
        return None
    method = find(resource.resource_methods, name, "Method")
    if rest == ["integration"] and verb != "PUT" and not method.method_integration:
        raise Refused("NotFound", "Invalid Integration identifier specified")
    if verb == "PATCH" and rest in ([], ["integration"]):
        target = method.method_integration if rest else method
        patch(target, operations, {"passthroughBehavior": "passthrough_behaviour"})
        return reply(target.to_json())


def on_api(backend, api, path, body, request, forward):
    operations = body.get("patchOperations", [])
    match request.method, path:
        case "GET", []:
            return describe(api)
        case "PUT", []:
            put_rest_api(backend, api, request)
            return describe(api)
        case "PATCH", []:
            patch(api, operations, {n: n for n in ("binaryMediaTypes", "disableExecuteApiEndpoint")})
            return describe(api)
        case "DELETE", []:
            check_unmapped(backend, api)
        case "POST", ["deployments"]:
            # moto already refuses an API with no methods; AWS also refuses any bare method (aws#11344).
            if any(not m.method_integration for _, m in methods(api)):
                raise Refused("BadRequest", "No integration defined for method")
            if "PRIVATE" in api.endpoint_configuration.get("types", []) and not api.policy:  # aws#19381
                raise Refused("BadRequest", "Private REST API doesn't have a resource policy attached to it")
            response = forward()
            if response.status_code < 300:
                SNAPSHOTS[api.id, json.loads(response.get_data())["id"]] = json.loads(json.dumps(definition(api)))
            return response
        case verb, ["deployments", key]:
            deployment = find(api.deployments, key, "Deployment")
            if verb == "PATCH":
                patch(deployment, operations, {})
                return reply(deployment.to_json())
            if verb == "DELETE":
                if any(s.deployment_id == key for s in api.stages.values()):  # aws#11344
                    raise Refused("BadRequest", "Active stages pointing to this deployment must be moved or deleted")
                del api.deployments[key]
                return reply({}, 202)
        case "POST", ["stages"]:
            if not re.fullmatch(r"[\w-]{1,128}", body["stageName"], re.ASCII):  # API Gateway guide, important notes
                raise Refused("BadRequest", "Stage name only allows a-zA-Z0-9_")
            find(api.deployments, body.get("deploymentId"), "Deployment")
        case "PATCH", ["stages", name]:
            stage = find(api.stages, name, "stage")
            patch_stage(api, stage, operations)
            return reply(stage.to_json())
        case "DELETE", ["stages", name]:
            find(api.stages, name, "stage")
            check_unmapped(backend, api, name)
            delete_stage(backend, api, name)
            return reply({}, 202)
        case "POST", ["resources", parent]:
            find(api.resources, parent, "Resource")
            check_siblings(api, parent, body["pathPart"])
        case "PATCH", ["resources", key]:
            resource, new = find(api.resources, key, "Resource"), {op["path"]: op["value"] for op in operations}
            check_siblings(
                api, new.get("/parentId", resource.parent_id), new.get("/pathPart", resource.path_part), resource
            )
            patch(resource, operations, {})
            return reply(resource.to_dict())
        case "DELETE", ["resources", key]:
            delete_resource(api, find(api.resources, key, "Resource"))
            return reply({}, 202)
        case verb, ["resources", key, "methods", name, *rest]:
            return on_method(verb, find(api.resources, key, "Resource"), name, rest, operations)
        case "PATCH", ["authorizers", key]:
            authorizer = find(api.authorizers, key, "Authorizer")
            patch(
                authorizer,
                operations,
                {"providerARNs": "provider_arns", "authorizerResultTtlInSeconds": "authorizer_result_ttl"},
            )
            return reply(authorizer.to_json())
        case "PATCH", ["models", key]:
            patch(find(api.models, key, "Model"), operations, {})
            return reply(api.models[key].to_json())
        case "DELETE", ["authorizers" | "models" | "requestvalidators" as kind, key]:
            find(
                {"authorizers": api.authorizers, "models": api.models}.get(kind, api.request_validators), key, kind[:-1]
            )
            check_unused(api, kind, key)


def on_request(backend, body, request, forward):
    match request.method, [unquote(p) for p in request.path.strip("/").split("/")]:
        case "POST", ["restapis"] if "name" in body:
            response = forward()
            if response.status_code >= 300:
                return response
            api = backend.apis[json.loads(response.get_data())["id"]]
            api.binaryMediaTypes = body.get("binaryMediaTypes", [])
            return describe(api, 201)
        case _, ["restapis", key, *path]:
            return on_api(backend, find(backend.apis, key, "API"), path, body, request, forward)
        case "PUT" | "DELETE", ["tags", _, "restapis", key]:
            api = find(backend.apis, key, "API")
            api.tags = {k: v for k, v in api.tags.items() if k not in request.args.getlist("tagKeys")} | body.get(
                "tags", {}
            )
            return Response(status=204)
        case "POST", ["domainnames", host, "basepathmappings"]:
            # moto lets the empty base path be taken twice; AWS does not (pulumi/pulumi-aws#1035).
            if (body.get("basePath") or "(none)") in backend.base_path_mappings.get(host, {}):
                raise Refused("Conflict", "Base path already exists for this domain name")
        case "GET", ["domainnames", host, "basepathmappings", *_]:
            backend.base_path_mappings.setdefault(host, {})
        case "PATCH", ["usageplans", key]:
            plan = find(backend.usage_plans, key, "Usage Plan")
            patch_usage_plan(backend, plan, body["patchOperations"])
            return reply(plan.to_json())
        case "POST", ["usageplans", key, "keys"]:
            check_key_has_one_plan(backend, find(backend.usage_plans, key, "Usage Plan"), body["keyId"])
        case "DELETE", ["vpclinks", key]:
            find(backend.vpc_links, key, "VPC link")
            del backend.vpc_links[key]
            return reply({}, 202)
        case "DELETE", ["usageplans", key]:
            if find(backend.usage_plans, key, "Usage Plan").api_stages:  # aws/aws-sdk-js#3841
                raise Refused(
                    "BadRequest", f"Cannot delete Usage Plan {key} because there are API Stages associated with it"
                )


def handle(request, forward):
    region = re.search(r"Credential=[^/]*/[^/]*/([^/]*)/", request.headers["Authorization"])[1]
    body = request.get_json(force=True, silent=True)
    try:
        response = on_request(
            apigateway_backends[ACCOUNT][region], body if isinstance(body, dict) else {}, request, forward
        )
    except Refused as refusal:
        return refusal.response()
    return forward() if response is None else response
