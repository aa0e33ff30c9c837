import type { Origin, Subject } from "../../model/types";
import { listOf, say } from "../phrase";
import type { Rule } from "../rule";

const ownerOf = (origin: Origin): string | undefined => (origin.kind === "construct" ? origin.owner?.path : undefined);

/** Its input is each group of constructs that share an address. */
export const duplicateAddress: Rule<readonly (readonly Subject[])[]> = {
  id: "duplicate-address",
  summary: "Two constructs have one Terraform address, and cdktf merges them silently",
  *check(clashes) {
    // Two of our constructs with one name clash at several addresses, for one cause.
    const reported = new Set<string>();
    for (const clash of clashes) {
      const [subject, ...others] = clash;
      const owners = clash.map(({ origin }) => ownerOf(origin));
      const ours = owners.every((owner) => owner !== undefined);
      if (!subject || (ours && reported.has(owners.join("\n")))) continue;
      reported.add(owners.join("\n"));
      yield {
        severity: "error",
        subject,
        related: others,
        message: say`${listOf(clash)} have the same Terraform address, so cdktf merges them into one`,
        fix: ours
          ? "give each its own name: the address comes from the name, or from the construct id where there is none"
          : "change the id or the `overrideLogicalId` of the one that is not yet applied; cdktf drops punctuation from ids",
      };
    }
  },
};
