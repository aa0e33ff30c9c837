import { InputError } from "./input-error";
import { parseJsonText } from "./syntax/json-text";

/** Throws an InputError with the line, the cause and then `advice`. */
export function parseJson(text: string, file: string, advice: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The built-in message has no line, and quotes the text around the fault, which may be a secret.
    const fault = faultIn(text, file);
    const cause = fault ? `: ${fault.reason}` : "";
    throw new InputError(`this is not valid JSON${cause}. ${advice}`, { file, line: fault?.line });
  }
}

function faultIn(text: string, file: string): InputError | undefined {
  try {
    parseJsonText(text, file);
    return undefined;
  } catch (error) {
    return error instanceof InputError ? error : undefined;
  }
}
