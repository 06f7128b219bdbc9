/** Returns milliseconds on a monotonic clock. Using `performance` would load nine more Node modules at each start. */
export function now(): number {
  return process.uptime() * 1000;
}
