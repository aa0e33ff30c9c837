import type { Model, Reference, Resource } from "../../model/types";
import { argument, inTerms, say, type Phrase } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { URL_FROM_ID } from "./advice";
import { knotsOf, shortestWay } from "./cycles";

const AFTER_THE_ROUTES = ["aws_api_gateway_stage", "aws_api_gateway_deployment"];

export const dependencyCycle: Rule = {
  id: "dependency-cycle",
  summary: "Resources wait for each other, so Terraform cannot plan",
  *check(model) {
    const edgesOf = (resource: Resource): readonly Resource[] => model.dependenciesOf(resource);
    for (const knot of knotsOf(model.resources, edgesOf)) {
      const members = [...knot].sort((a, b) => (a.address < b.address ? -1 : 1));
      const culprit = likeliestCause(model, members, knot);
      const from = culprit?.from ?? members[0]!;
      const to = culprit?.to ?? edgesOf(from).find((next) => next !== from && knot.has(next))!;
      yield describe([from, ...shortestWay(to, from, knot, edgesOf)], culprit);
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
  return inward(AFTER_THE_ROUTES) ?? inward(["aws_api_gateway_rest_api"]);
}

/** `cycle` ends with the resource that it starts with. */
function describe(cycle: readonly Resource[], culprit: Reference | undefined): Hazard {
  const subject = cycle[0]!;
  const links = cycle.slice(1).map((to, index) => link(cycle[index]!, to));
  return {
    severity: "error",
    subject,
    at: culprit && subject.body.get(...culprit.at),
    related: cycle.slice(1, -1),
    message: `Terraform cannot plan, because ${links.length} resources wait for each other in a cycle`,
    note: links.flatMap((words, index) => [index === 0 ? "" : "; ", words]),
    fix: fixFor(culprit),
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

function fixFor(culprit: Reference | undefined): Phrase {
  if (!culprit) return "remove one link: write that value as text, or move it into a resource of its own";
  const rebuild =
    culprit.attribute === "invoke_url"
      ? URL_FROM_ID
      : say`take what ${culprit.from} needs from the API's id or ${argument("execution_arn")}, and write the stage name as text`;
  const api = AFTER_THE_ROUTES.includes(culprit.to.type) ? culprit.to.body.get("rest_api_id").target()?.to : culprit.to;
  if (!api || api.body.get("body").references().length === 0) return rebuild;
  // The API's own body names the function, so even its id is in the cycle.
  const hcl = say`move the API's \`body\` to an aws_api_gateway_rest_api_put, and hash that in the deployment's \`triggers\``;
  return inTerms({
    hcl: api === culprit.to ? hcl : say`${hcl}; then ${rebuild}`,
    typescript: "use RedeployableRestApi, whose `url` and `executionArn` do not wait for its routes",
  });
}
