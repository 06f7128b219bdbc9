/** Formats a duration in the way that Node's `console.timeEnd` does. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const clock = new Date(ms).toISOString().slice(11, -1);
  return ms < 3_600_000 ? `${clock.slice(3).replace(/^0/, '')} (m:ss.mmm)` : `${clock.replace(/^0/, '')} (h:mm:ss.mmm)`;
}
