import { leaseLane, startPool } from "./pool";
import { Story } from "./story";
import { findToolchain } from "./toolchain";

/** A story outside jest, for a script. It starts and stops a local AWS of its own. */
export async function standaloneStory<T>(body: (t: Story) => Promise<T>): Promise<T> {
  const pool = await startPool(findToolchain());
  try {
    process.env.APPLY_POOL = pool.socket;
    const lease = await leaseLane();
    return await body(new Story(lease)).finally(() => lease.release(false));
  } finally {
    await pool.stop();
  }
}
