/** Where a command writes. Tests pass their own. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** Whether `out` may be coloured. */
  readonly colour: boolean;
}

export const EXIT = { clean: 0, errors: 1, badInput: 2 } as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export function wantsColour({ isTTY }: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv): boolean {
  return isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
}
