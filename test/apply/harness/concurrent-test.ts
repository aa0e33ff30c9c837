/** A story mostly waits for the provider's polling, so each worker runs several. */
let freeTurns = Number(process.env.APPLY_CONCURRENCY ?? 4);
const waiting: (() => void)[] = [];
const started: Promise<void>[] = [];

async function inTurn(body: () => Promise<void>): Promise<void> {
  if (freeTurns > 0) freeTurns--;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    await body();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else freeTurns++;
  }
}

/**
 * Tests that run side by side, and end together. Once any concurrent test has ended, jest refuses every `require` in
 * the others, and the library loads its parsers on first use.
 */
export function concurrentTest(name: string, body: () => Promise<void>): void {
  test.concurrent(name, async () => {
    const outcome = inTurn(body);
    started.push(outcome);
    await Promise.allSettled([outcome]);
    await Promise.allSettled(started);
    await outcome;
  });
}
