const SWEEP_EVERY_MS = 60_000;
/** How many expired runs one commit removes, so that it holds its locks briefly. */
export const SWEEP_BATCH = 32;

/**
 * Gives a function to call on each use of a store. It removes a batch of expired runs on the first use and then once a
 * minute, or on every use while there are more. `removeBatch` gives the number that it removed.
 */
export function sweeper(removeBatch: () => Promise<number | undefined>): () => Promise<void> {
  let dueAt = 0;
  return async () => {
    if (performance.now() < dueAt) return;
    dueAt = performance.now() + SWEEP_EVERY_MS;
    // No query sees an expired run, so a failure here need not fail the caller.
    if ((await removeBatch().catch(() => 0)) === SWEEP_BATCH) dueAt = 0;
  };
}
