import { posix } from "node:path";
import { InputError } from "../../input-error";
import type { Expression } from "../../syntax/ast";
import { parseTemplate } from "../../syntax/template";
import { stringOf } from "../convert";
import { type Datum, opaque, primitive, traced, unknown } from "../datum";
import { evaluate } from "../evaluate";
import { failure, memberOf } from "../members";
import type { Environment, Scope } from "../scope";
import type { TerraformFunction } from "./function";

export const WORKING_DIRECTORY = "path.cwd";

/** An absolute path differs between machines, so it is unknown as text. It still names a file. */
function pathOf(datum: Datum): string | undefined {
  const { shape } = datum;
  if (shape.kind === "unknown" && shape.operation === WORKING_DIRECTORY) return ".";
  if (shape.kind === "unknown" && shape.operation === "abspath") return stringOf(shape.operands[0]);
  if (shape.kind !== "text") return stringOf(datum);
  const [start, rest, ...more] = shape.parts;
  const folder = typeof start === "object" ? pathOf(start) : undefined;
  return folder !== undefined && typeof rest === "string" && more.length === 0 ? folder + rest : undefined;
}

/** A function of the file that its first argument names. Without `use`, the file is not opened. */
function ofFile(
  name: string,
  use?: (text: string, args: readonly Datum[], scope: Scope) => Datum | undefined,
): TerraformFunction {
  return (args, scope) => {
    const written = args[0] && pathOf(args[0]);
    if (written === undefined) return opaque(name, args);
    const path = posix.normalize(written.replaceAll("\\", "/"));
    const trail = { input: `file:${path}`, after: [args[0]?.trail] };
    const operands = [primitive(path), ...args.slice(1)];
    if (!use) return traced(unknown(name, operands), trail);
    const text = scope.environment.readFile(path);
    const result = text === undefined ? undefined : use(text, args, scope);
    if (!result) scope.environment.evaluation.cannotSee("unread-file", path);
    return traced(result ?? opaque(name, operands), trail);
  };
}

function render(text: string, [, variables]: readonly Datum[], { environment }: Scope): Datum | undefined {
  let template: Expression;
  environment.evaluation.spend(text.length / 64);
  try {
    template = parseTemplate(text, "");
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const inner: Environment = {
    evaluation: environment.evaluation,
    readFile: (path) => environment.readFile(path),
    resolve: (name) => [variables ? memberOf(variables, primitive(name)) : failure(), 0],
  };
  return evaluate(template, { environment: inner });
}

const DIGESTS = ["filemd5", "filesha1", "filesha256", "filesha512", "filebase64sha256", "filebase64sha512"];

export const fileFunctions: Record<string, TerraformFunction> = {
  file: ofFile("file", (text) => primitive(text)),
  templatefile: ofFile("templatefile", render),
  ...Object.fromEntries([...DIGESTS, "filebase64", "fileexists", "fileset"].map((name) => [name, ofFile(name)])),
};
