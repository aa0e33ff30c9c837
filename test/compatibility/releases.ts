import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TerraformOutput, type TerraformStack } from "cdktf";
import type { Given } from "./fixtures/0.1.0/program";

const FOLDER = join(__dirname, "fixtures");

/** A version of the library: a program written for it, and the Terraform state that it made. */
export class Release {
  static all(): Release[] {
    return readdirSync(FOLDER).map((version) => new Release(version));
  }

  readonly stateFile: string;
  private readonly programFile: string;

  constructor(readonly version: string) {
    this.stateFile = join(FOLDER, version, "terraform.tfstate");
    this.programFile = join(FOLDER, version, "program.ts");
  }

  get state() {
    return JSON.parse(readFileSync(this.stateFile, "utf8"));
  }

  get programHash(): string {
    return createHash("sha256").update(readFileSync(this.programFile)).digest("hex");
  }

  /** Runs the program on today's library. The outputs tie a state to the program and the input that made it. */
  build(stack: TerraformStack, given: Given = this.state.outputs.given.value): void {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- the versions are found on disk
    require(this.programFile).default(stack, given);
    new TerraformOutput(stack, "given", { value: given });
    new TerraformOutput(stack, "program_sha256", { value: this.programHash });
  }
}
