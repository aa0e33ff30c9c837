import { say, setting } from "../phrase";
import type { Rule } from "../rule";
import { associationsIn } from "./associations";

export const unpublishedEdgeFunction: Rule = {
  id: "unpublished-edge-function",
  summary: "A distribution uses a CloudFront Function that Terraform does not publish",
  *check(model) {
    const users = new Map(associationsIn(model, "function").map(({ source, distribution }) => [source, distribution]));
    for (const subject of model.ofType("aws_cloudfront_function")) {
      const distribution = users.get(subject);
      const publish = subject.body.get("publish");
      if (!distribution || publish.boolean() !== false) continue;
      yield {
        // Some teams publish from a pipeline of their own.
        severity: "warning",
        subject,
        at: publish,
        related: [distribution],
        message: say`${distribution} uses this function, but Terraform does not publish it`,
        note: "CloudFront refuses to associate an unpublished function, and serves the code that was last published",
        fix: say`set ${setting({ publish: true })}`,
      };
    }
  },
};
