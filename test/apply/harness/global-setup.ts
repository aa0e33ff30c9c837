import { startPool } from "./pool";
import { findToolchain } from "./toolchain";

export default async function setup(): Promise<void> {
  const pool = await startPool(findToolchain());
  process.env.APPLY_POOL = pool.socket;
  Object.assign(globalThis, { applyPool: pool });
}
