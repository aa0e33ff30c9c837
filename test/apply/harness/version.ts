import { mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { App, TerraformStack } from "cdktf";

/** Builds constructs on a stack that already has an AWS provider for us-east-1. */
export type Build = (stack: TerraformStack) => unknown;

export type StackClass = new (app: App, id: string) => TerraformStack;

/** Files by their path in the root module, local modules included. */
export type Files = Readonly<Record<string, string | Buffer>>;

/** A version of a stack: constructs, a stack class, HCL text, or files. HCL needs no provider block. */
export type Version = Build | StackClass | string | Files;

const STACK_ID = "story";

export function filesOf(version: Version, scratch: string, checked: boolean): Files {
  if (typeof version === "string") return { "main.tf": version };
  if (typeof version !== "function") return version;

  const app = new App({ outdir: mkdtempSync(join(scratch, "synth-")), stackTraces: false, skipValidation: !checked });
  if (version.prototype instanceof TerraformStack) {
    new (version as StackClass)(app, STACK_ID);
  } else {
    const stack = new TerraformStack(app, STACK_ID);
    new AwsProvider(stack, "aws", { region: "us-east-1" });
    (version as Build)(stack);
  }
  app.synth();

  const folder = join(app.outdir, "stacks", STACK_ID);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  // Without a backend, all of a story's versions share one state, and need no `terraform init`.
  const configuration = JSON.parse(readFileSync(join(folder, "cdk.tf.json"), "utf8"));
  delete configuration.terraform.backend;
  return {
    ...Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path))])),
    "cdk.tf.json": JSON.stringify(configuration, null, 2),
  };
}
