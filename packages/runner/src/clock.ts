/** Milliseconds on a steady clock. `performance` would load nine more of Node's modules at each start. */
export function now(): number {
  return process.uptime() * 1000;
}
