import { printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS, TOO_DEEP, TOO_MANY, isVersion, type SourceFile } from "./source";

interface Open {
  readonly container: Record<string, unknown> | unknown[];
  /** The member being read. */
  key: string | number;
  offset: number;
}

/** `JSON.parse` gives no lines and keeps the last of a duplicate key. Comments are allowed here. */
export function readJson(file: SourceFile): unknown {
  const open: Open[] = [];
  let root: unknown = null;
  let count = 0;

  const add = (value: unknown, offset: number): void => {
    if (++count > LIMITS.values) throw file.refuseAt(offset, ...TOO_MANY);
    const parent = open.at(-1);
    if (!parent) root = value;
    else if (Array.isArray(parent.container)) file.add(parent.container, parent.container.length, value, offset);
    else file.add(parent.container, parent.key, value, parent.offset);
  };
  const begin = (container: Open["container"], offset: number): void => {
    add(container, offset);
    if (open.push({ container, key: 0, offset }) > LIMITS.nesting) throw file.refuseAt(offset, ...TOO_DEEP);
  };

  visit(
    file.text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (key, offset) => void Object.assign(open.at(-1)!, { key, offset }),
      onLiteralValue(value: unknown, offset, length) {
        const keepsText = typeof value === "number" && isVersion(open.map(({ key }) => key));
        add(keepsText ? file.text.slice(offset, offset + length) : value, offset);
      },
      onError(code, offset) {
        const isTrailingComma =
          /[\]}]/.test(file.text.charAt(offset)) && file.text.slice(0, offset).trimEnd().endsWith(",");
        const cause = isTrailingComma
          ? "a comma after the last member"
          : printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        throw file.refuseSyntax(offset, `this is not valid JSON (${cause.toLowerCase()})`);
      },
    },
    { allowEmptyContent: true },
  );
  return root;
}
