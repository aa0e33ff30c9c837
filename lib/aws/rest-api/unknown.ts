/** In a document that a rule reads, this private-use character stands for whatever only an apply knows. */
export const UNKNOWN = "\uF8F0";

/** Whether a value is unknown, or is text with an unknown piece. */
export function isUnknown(value: unknown): boolean {
  return typeof value === "string" && value.includes(UNKNOWN);
}

export function knownText(value: unknown): string | undefined {
  return typeof value === "string" && !isUnknown(value) ? value : undefined;
}

/** Whether there is certainly nothing at a path: no unknown value or key on the way could supply it. */
export function lacks(value: unknown, ...path: readonly (string | number)[]): boolean {
  const [step, ...rest] = path;
  if (value === undefined || value === null) return true;
  if (step === undefined || isUnknown(value)) return false;
  if (typeof value !== "object") return true;
  if (Object.hasOwn(value, step)) return lacks((value as Record<string, unknown>)[step], ...rest);
  return !Object.keys(value).some(isUnknown);
}

/** Text for a message. */
export function printable(text: string): string {
  return text.replaceAll(UNKNOWN, "…");
}
