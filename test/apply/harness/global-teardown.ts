import type { Pool } from "./pool";

export default async function teardown(): Promise<void> {
  await (globalThis as { applyPool?: Pool }).applyPool?.stop();
}
