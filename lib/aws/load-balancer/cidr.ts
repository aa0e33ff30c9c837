import type * as IpAddress from "ipaddr.js";

/** Addresses on one number line, with IPv6 after IPv4. */
export interface AddressRange {
  readonly first: bigint;
  readonly last: bigint;
}

const IPV6_START = 1n << 32n;
export const EVERY_ADDRESS: AddressRange = { first: 0n, last: IPV6_START + (1n << 128n) - 1n };

/** Undefined unless the text is a CIDR block. */
export function parseCidr(text: string): AddressRange | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few stacks have a source IP condition
  const ip = require("ipaddr.js") as typeof IpAddress;
  if (!ip.IPv4.isValidCIDRFourPartDecimal(text) && !ip.IPv6.isValidCIDR(text)) return undefined;
  const [address, prefixLength] = ip.parseCIDR(text);
  const bytes = address.toByteArray();
  const size = 1n << BigInt(bytes.length * 8 - prefixLength);
  const number = bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  const first = number - (number % size) + (address.kind() === "ipv6" ? IPV6_START : 0n);
  return { first, last: first + size - 1n };
}
