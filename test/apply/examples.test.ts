import { examples } from "../../examples";
import { story } from "./harness";

for (const [name, stack] of Object.entries(examples)) {
  story.alsoOnTofu(`the example ${name} is valid`, (t) => t.validate(stack));
}
