import type { Model, Reference, Resource } from "../../model/types";
import { argument, inTerms, say, type Phrase } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { A_PUT, URL_FROM_ID } from "./advice";
import { knotsOf, shortestWay } from "./cycles";

const API = "aws_api_gateway_rest_api";
const AFTER_THE_ROUTES = ["aws_api_gateway_stage", "aws_api_gateway_deployment"];

export const dependencyCycle: Rule = {
  id: "dependency-cycle",
  summary: "Resources wait for each other, so Terraform cannot plan",
  *check(model) {
    const edgesOf = (resource: Resource): readonly Resource[] => model.dependenciesOf(resource);
    for (const resource of model.resources) {
      // A provisioner or a condition may name its own resource, but an argument may not.
      const own = resource.body.references().find(({ to }) => to === resource);
      if (own) yield describe([resource, resource], own, new Set([resource]));
    }
    for (const knot of knotsOf(model.resources, edgesOf)) {
      const members = [...knot].sort((a, b) => (a.address < b.address ? -1 : 1));
      const culprit = likeliestCause(model, members, knot);
      const from = culprit?.from ?? members[0]!;
      const to = culprit?.to ?? edgesOf(from).find((next) => next !== from && knot.has(next))!;
      yield describe([from, ...shortestWay(to, from, knot, edgesOf)], culprit, knot);
    }
  },
};

/** The reference that people add last: something behind the API that reads its stage, or else the API itself. */
function likeliestCause(
  model: Model,
  members: readonly Resource[],
  knot: ReadonlySet<Resource>,
): Reference | undefined {
  const inward = (types: readonly string[]): Reference | undefined =>
    members
      .filter(({ type }) => types.includes(type))
      .flatMap((member) => model.usersOf(member))
      .find(({ from }) => knot.has(from) && !from.type.startsWith("aws_api_gateway_"));
  return inward(AFTER_THE_ROUTES) ?? inward([API]);
}

/** `cycle` ends with the resource that it starts with. */
function describe(cycle: readonly Resource[], culprit: Reference | undefined, knot: ReadonlySet<Resource>): Hazard {
  const subject = cycle[0]!;
  const links = cycle.slice(1).map((to, index) => link(cycle[index]!, to));
  const who =
    links.length === 1 ? "this resource refers to itself" : `${links.length} resources wait for each other in a cycle`;
  return {
    severity: "error",
    subject,
    at: culprit && subject.body.get(...culprit.at),
    related: cycle.slice(1, -1),
    message: `Terraform cannot plan, because ${who}`,
    note: links.flatMap((words, index) => [index === 0 ? "" : "; ", words]),
    fix: fixFor(culprit, knot),
  };
}

function link(from: Resource, to: Resource): Phrase {
  const reference = from.body.references().find((candidate) => candidate.to === to);
  if (!reference) return say`${named(from)} waits for ${named(to)}`;
  const place = argument(reference.at.filter((step) => typeof step === "string").join("."));
  const what = reference.attribute === undefined ? "" : say`${argument(reference.attribute)} of `;
  return say`${named(from)} reads ${what}${named(to)} in ${place}`;
}

/** The resources of one of our constructs share its path. */
function named(resource: Resource): Phrase {
  return resource.origin.kind === "construct" && resource.origin.owner
    ? [resource, ` (${resource.address})`]
    : resource;
}

function fixFor(culprit: Reference | undefined, knot: ReadonlySet<Resource>): Phrase {
  const readsStage = culprit !== undefined && AFTER_THE_ROUTES.includes(culprit.to.type);
  const api = [...knot].find(({ type }) => type === API);
  const closes = (name: string): boolean =>
    api?.body
      .get(name)
      .references()
      .some(({ to }) => knot.has(to)) ?? false;
  const steps: Phrase[] = [];
  // While the API's own arguments are in the cycle, even its id is no way out.
  if (closes("body")) steps.push(`move the API's \`body\` to ${A_PUT}`);
  if (closes("policy")) {
    const isImported = api?.body.get("body").isAbsent === false;
    steps.push(
      isImported
        ? `move the API's \`policy\` into its document, and import that with ${A_PUT}`
        : "move the API's `policy` to an aws_api_gateway_rest_api_policy, and hash its text in the deployment's `triggers`",
    );
  }
  const needsConstruct = steps.length > 0;
  if (readsStage) {
    const rebuild = say`use the API's own id or ${argument("execution_arn")} there, with the stage name as text`;
    steps.push(culprit.attribute === "invoke_url" ? URL_FROM_ID : rebuild);
  }
  if (steps.length === 0) return "remove one link: write that value as text, or move it into a resource of its own";
  const hcl = steps.flatMap((step, index) => [index === 0 ? "" : "; then ", step]);
  const typescript =
    "use RedeployableRestApi, whose `url` and `executionArn` wait for neither its routes nor its policy";
  return needsConstruct ? inTerms({ hcl, typescript }) : hcl;
}
