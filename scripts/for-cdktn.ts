const NAMES = { "cdktf-safe-aws": "cdktn-safe-aws", "@cdktf/provider-aws": "@cdktn/provider-aws", cdktf: "cdktn" };
const SPECIFIER = new RegExp(`(?<=(?:from |require\\(|import\\()")(?:${Object.keys(NAMES).join("|")})(?=["/])`, "g");

/** Renames the packages in imports, and nothing else: addresses and SSM paths must be the same under both. */
export function forCdktn(code: string): string {
  return code.replace(SPECIFIER, (name) => NAMES[name as keyof typeof NAMES]);
}
