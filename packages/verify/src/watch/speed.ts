import { threadMs } from './caller.js';

/** The CPU time that `work` may take on a machine that is not slow. A server of today needs less than half of it. */
const USUAL_MS = 25;
const ROUNDS = 3;

/** Makes and reads many small values, as the caller's process does with a guest's. */
function work(): void {
  const items = Array.from({ length: 10_000 }, (_, index) => ({ index, text: `item ${index}` }));
  for (const item of JSON.parse(JSON.stringify(items)) as object[]) new Map(Object.entries(item)).clear();
}

function timeWork(): number {
  const since = threadMs();
  work();
  return threadMs() - since;
}

let measured: number | undefined;

/** How many times slower than usual this machine is, and at least 1. Every bound on time is multiplied by it. */
export function slowdown(): number {
  return (measured ??= Math.max(1, Math.min(...Array.from({ length: ROUNDS }, timeWork)) / USUAL_MS));
}
