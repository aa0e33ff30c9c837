/** What the readers of plans and states share: checked access to JSON, and addresses. */
import { InputError } from "./input-error";
import type { Json } from "./types";

export type Attributes = { readonly [name: string]: Json | undefined };

export function isAttributes(value: unknown): value is Attributes {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object in a plan or state. A member of the wrong kind is an InputError that names its place, never its value. */
export class Fields {
  constructor(
    readonly raw: Attributes,
    private readonly file: string,
    private readonly place = "",
  ) {}

  text(name: string): string {
    return this.optionalText(name) ?? this.refuse(name, "a string");
  }

  optionalText(name: string): string | undefined {
    const value = this.raw[name] ?? undefined;
    return value === undefined || typeof value === "string" ? value : this.refuse(name, "a string");
  }

  /** A resource's mode. Any other word is refused, since it would hide the resource from every rule. */
  mode(): "managed" | "data" | "ephemeral" {
    const { mode } = this.raw;
    return mode === "managed" || mode === "data" || mode === "ephemeral"
      ? mode
      : this.refuse("mode", "managed or data");
  }

  /** An instance key. */
  key(name: string): string | number | undefined {
    const value = this.raw[name];
    return typeof value === "number" ? value : this.optionalText(name);
  }

  /** Empty when absent, like the lists below. */
  object(name: string): Fields {
    const value = this.raw[name] ?? {};
    return isAttributes(value) ? this.child(value, name) : this.refuse(name, "an object");
  }

  objects(name: string): Fields[] {
    return this.list(name).map((value, index) =>
      isAttributes(value) ? this.child(value, `${name}[${index}]`) : this.refuse(name, "a list of objects"),
    );
  }

  texts(name: string): string[] {
    return this.list(name).map((value) => (typeof value === "string" ? value : this.refuse(name, "a list of strings")));
  }

  list(name: string): readonly Json[] {
    const value = this.raw[name] ?? [];
    return Array.isArray(value) ? (value as readonly Json[]) : this.refuse(name, "a list");
  }

  refuse(name: string, expected: string): never {
    throw new InputError(`${this.place}${name} should be ${expected}. Give the file as Terraform wrote it`, {
      file: this.file,
    });
  }

  private child(value: Attributes, name: string): Fields {
    return new Fields(value, this.file, `${this.place}${name}.`);
  }
}

/** `aws_alb*` is another name for `aws_lb*`. */
export function normalType(type: string): string {
  return type.replace(/^aws_alb(?=_|$)/, "aws_lb");
}

/** An address as the configuration and `depends_on` know it: `module.a[0].aws_lb.b["c"]` is `module.a.aws_lb.b`. */
export function withoutKeys(address: string): string {
  return address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, "");
}

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  '"': '\\"',
  "\\": "\\\\",
};

/** An instance key as Terraform writes it in an address, which is as HCL quotes it. */
export function keyInBrackets(key: string | number | undefined): string {
  if (typeof key !== "string") return key === undefined ? "" : `[${key}]`;
  const escape = (character: string): string => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return (
      SHORT_ESCAPES[character] ?? (code.length > 4 ? `\\U${code.padStart(8, "0")}` : `\\u${code.padStart(4, "0")}`)
    );
  };
  const escaped = key.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escape).replace(/[$%](?=\{)/g, "$&$&");
  return `["${escaped}"]`;
}
