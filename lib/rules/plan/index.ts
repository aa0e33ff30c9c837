import type { Plan } from "../../model/plan";
import type { Rule } from "../rule";
import { gapBetweenKeys } from "./gap-between-keys";
import { missingMoved } from "./missing-moved";
import { outageOnReplace } from "./outage-on-replace";
import { priorityInUse } from "./priority-in-use";
import { removedRouteStaysLive } from "./removed-route-stays-live";
import { replacedUnderSameName } from "./replaced-under-same-name";
import { stuckDelete } from "./stuck-delete";

/** Rules on what only a plan shows. */
export const planRules: readonly Rule<Plan>[] = [
  gapBetweenKeys,
  missingMoved,
  outageOnReplace,
  priorityInUse,
  removedRouteStaysLive,
  replacedUnderSameName,
  stuckDelete,
];
