/** A state as `terraform state pull` prints it. Only this form records create_before_destroy. */
import { InputError } from "./input-error";
import { Fields, isAttributes, keyInBrackets, normalType, type Attributes } from "./state-fields";
import type { Json, Path } from "./types";

const STATE_VERSION = 4;

export const PULL_STATE = "`terraform state pull > state.json`";

/** One instance of a resource or data source. */
export interface StateObject {
  /** Exact, with module and instance keys: `module.api[0].aws_alb_listener_rule.this["a"]`. */
  readonly address: string;
  /** The address without the instance's own key. */
  readonly resource: string;
  /** The address of its module instance; empty in the root. */
  readonly module: string;
  readonly mode: "managed" | "data";
  /** With `aws_alb*` normalised to `aws_lb*`. */
  readonly type: string;
  readonly writtenType: string;
  readonly name: string;
  readonly key: string | number | undefined;
  /** As the state has it: `provider["registry.terraform.io/hashicorp/aws"].east`. */
  readonly provider: string;
  /** Secrets included. Ask `isSensitive` before printing any. */
  readonly attributes: Attributes;
  readonly sensitivePaths: readonly Path[];
  /** The effective setting, as the last apply recorded it. */
  readonly createBeforeDestroy: boolean;
  /** Direct or not, and without any keys: `module.api.aws_lb.main`. */
  readonly dependencies: readonly string[];
  readonly isTainted: boolean;
  /** Set on an old object that a create-first replacement has yet to delete. It shares its successor's address. */
  readonly deposed: string | undefined;
}

export interface State {
  readonly objects: readonly StateObject[];
  /** The names of the root's outputs. */
  readonly outputs: readonly string[];
}

export function stateOfJson(json: unknown, file: string): State {
  const fields = new Fields(isAttributes(json) ? json : {}, file);
  const fault = faultIn(fields.raw);
  if (fault) throw new InputError(fault, { file });
  return {
    objects: fields.objects("resources").flatMap(objectsOf),
    outputs: Object.keys(fields.object("outputs").raw),
  };
}

/**
 * Whether the state marks a path, what holds it, or a part of it. Terraform marks where a sensitive value was assigned,
 * and not the attributes that the provider copies it into, such as an ARN.
 */
export function isSensitive({ sensitivePaths }: StateObject, ...path: Path): boolean {
  return sensitivePaths.some((marked) => marked.every((step, index) => index >= path.length || step === path[index]));
}

function faultIn(json: Attributes): string | undefined {
  const { version } = json;
  if ("encrypted_data" in json) return "this state is encrypted. `tofu state pull > state.json` prints it decrypted";
  if ("planned_values" in json || "resource_changes" in json) {
    return `this is a plan, and a state is needed here. Get it with ${PULL_STATE}`;
  }
  if ("format_version" in json) {
    return `this is the output of \`terraform show -json\`, which leaves out create_before_destroy. Use ${PULL_STATE}`;
  }
  if ("backend" in json) return `this file only says where the state is kept. Get the state with ${PULL_STATE}`;
  if (typeof version !== "number" || !("resources" in json || "lineage" in json)) {
    return `this is not a Terraform state. Get one with ${PULL_STATE}`;
  }
  if (version === STATE_VERSION) return undefined;
  const fix = version > STATE_VERSION ? "Upgrade cdktf-safe-aws" : `A current Terraform converts it: ${PULL_STATE}`;
  return `this state has version ${version}, and only version ${STATE_VERSION} can be read. ${fix}`;
}

function objectsOf(fields: Fields): StateObject[] {
  const module = fields.optionalText("module") ?? "";
  const mode = fields.mode();
  if (mode === "ephemeral") return [];
  const [writtenType, name] = [fields.text("type"), fields.text("name")];
  const resource = [module, mode === "data" ? "data" : "", writtenType, name].filter(Boolean).join(".");
  return fields.objects("instances").map((instance) => {
    const key = instance.key("index_key");
    return {
      address: `${resource}${keyInBrackets(key)}`,
      resource,
      module,
      mode,
      type: normalType(writtenType),
      writtenType,
      name,
      key,
      // OpenTofu records it on the instance when the provider has for_each.
      provider: instance.optionalText("provider") ?? fields.optionalText("provider") ?? "",
      attributes: instance.object("attributes").raw,
      sensitivePaths: instance.list("sensitive_attributes").map(pathOf),
      createBeforeDestroy: instance.raw.create_before_destroy === true,
      dependencies: instance.texts("dependencies"),
      isTainted: instance.raw.status === "tainted",
      deposed: instance.optionalText("deposed"),
    };
  });
}

/** Ends at the first step that is no name or index, such as a member of a set, so that more is hidden and never less. */
function pathOf(steps: Json): Path {
  const path: (string | number)[] = [];
  for (const step of Array.isArray(steps) ? (steps as readonly Json[]) : []) {
    const value = isAttributes(step) ? step.value : undefined;
    const key = isAttributes(value) ? value.value : value;
    if (typeof key !== "string" && typeof key !== "number") break;
    path.push(key);
  }
  return path;
}
