import { join } from "node:path";
import { exampleNames, install, ROOT, run, scratchFolder, stacksIn, succeed } from "./support";

const folder = scratchFolder();
// A home of its own, since the CLI keeps a user id there. A synth needs no Terraform, so it gets none.
const settings = { CDKTF_HOME: join(folder, "home"), TERRAFORM_BINARY_NAME: "no-terraform", CI: "true" };
const synth = (output: string) => [join(folder, "node_modules/.bin/cdktf"), "synth", "--output", join(folder, output)];

// Its one install script fetches a terminal emulator, which only `deploy` needs.
beforeAll(() => install(folder, "--ignore-scripts", "cdktf-cli@0.21.0"));

test("`npm run synth` and `cdktf synth` write every example", async () => {
  await succeed(ROOT, ["npm", "run", "synth"], { CDKTF_OUTDIR: join(folder, "npm") });
  await succeed(ROOT, synth("cdktf"), settings);
  const [byNpm, byCdktf] = ["npm", "cdktf"].map((output) => stacksIn(join(folder, output)));
  expect(Object.keys(byNpm)).toEqual(exampleNames());
  for (const name of exampleNames()) expect(byCdktf[name].resource).toEqual(byNpm[name].resource);
});

test("`cdktf synth --hcl` is refused with the reason", async () => {
  const { status, output } = await run(ROOT, [...synth("hcl"), "--hcl"], settings);
  expect(status).not.toBe(0);
  expect(output.replace(/\s+/g, " ")).toMatch(/cannot synthesize the stack \S+ as HCL\. .*preconditions/);
});
