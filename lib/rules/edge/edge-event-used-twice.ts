import { say } from "../phrase";
import type { Rule } from "../rule";
import { KINDS, behaviorsIn, isInItsBlock, type Association } from "./associations";

/** The provider keeps associations in a set, so equal blocks are one. */
const isSame = (a: Association, b: Association): boolean =>
  a.kind === b.kind &&
  a.arn.identity() === b.arn.identity() &&
  (a.block.get("include_body").boolean() ?? false) === (b.block.get("include_body").boolean() ?? false);

export const edgeEventUsedTwice: Rule = {
  id: "edge-event-used-twice",
  summary: "A cache behavior has two functions on one event",
  *check(model) {
    for (const all of behaviorsIn(model)) {
      const associations = all.filter(
        (it) => it.isCertain && isInItsBlock(it) && KINDS[it.kind].events.includes(it.event ?? ""),
      );
      for (const second of associations) {
        // Two kinds on one viewer event are `edge-kinds-mixed`.
        const first = associations.find(({ event, kind }) => event === second.event && kind === second.kind);
        if (!first || isSame(first, second)) continue;
        yield {
          severity: "error",
          subject: second.distribution,
          at: second.block,
          related: [...first.related, ...second.related],
          message: say`${second.behavior} has more than one function on ${second.event ?? ""}, and CloudFront allows one`,
          fix: "merge their code into one function",
        };
      }
    }
  },
};
