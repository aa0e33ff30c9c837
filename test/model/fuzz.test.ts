import fc from "fast-check";
import { modelOfJson } from "../../lib/model";
import { InputError } from "../../lib/model/input-error";
import { modelOfHcl } from "../support/model";
import { configurationWith, damaged, expression } from "./generated";
import { exercise, find } from "./support";

const runs = { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

test("any valid expression can be asked anything", () => {
  fc.assert(
    fc.property(expression, (value) => {
      const model = modelOfHcl(configurationWith(value));
      exercise(model);
      expect(model.resources).toHaveLength(3);
    }),
    runs,
  );
});

test("damaged text is read, or refused with a line", () => {
  const json = JSON.stringify({ resource: { x: { a: { count: 1, b: [{ c: "${x.a[0].id}" }] } } } }, null, 1);
  const files = fc.oneof(
    damaged(expression).map((value) => ({ "main.tf": configurationWith(value) })),
    damaged(expression.map(configurationWith)).map((text) => ({ "main.tf": text })),
    damaged(fc.constant(json)).map((text) => ({ "main.tf.json": text })),
  );
  fc.assert(
    fc.property(files, (source) => {
      try {
        exercise(modelOfHcl(source));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.line).toBeGreaterThan(0);
      }
    }),
    runs,
  );
});

test("at synth, no JSON makes the model throw", () => {
  const member = fc.oneof(fc.jsonValue({ maxDepth: 2 }), damaged(expression.map((value) => `\${${value}}`)));
  const names = fc.constantFrom("a", "//", "count", "for_each", "dynamic", "lifecycle", "depends_on", "provider");
  fc.assert(
    fc.property(fc.dictionary(names, member), (body) => {
      const model = modelOfJson({
        resource: { x: { it: body, plain: {} } },
        module: { m: body },
        locals: body,
        data: body,
      });
      exercise(model);
      expect(find(model, "x.plain").body.literal()).toEqual({});
    }),
    { ...runs, numRuns: runs.numRuns / 2 },
  );
});
