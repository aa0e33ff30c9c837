import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";

const inMemory = new Map<string, Promise<Buffer>>();

/** Produces a value once in a run. Jest gives each test file new modules, so it is kept in the pool's folder too. */
export function remembered(key: string, produce: () => Promise<Buffer>): Promise<Buffer> {
  const known = inMemory.get(key) ?? fromDisk(key, produce);
  inMemory.set(key, known);
  return known;
}

async function fromDisk(key: string, produce: () => Promise<Buffer>): Promise<Buffer> {
  const file = join(dirname(process.env.APPLY_POOL!), createHash("sha256").update(key).digest("hex"));
  if (existsSync(file)) return readFileSync(file);
  const value = await produce();
  await writeFileAtomic(file, value, { fsync: false });
  return value;
}
