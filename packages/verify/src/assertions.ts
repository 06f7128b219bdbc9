// The assertions that checks use, and the errors by which a check reports how it ended.
import { inspect, isDeepStrictEqual } from 'node:util';

/** Thrown when the check cannot run on this machine, so that it neither passes nor fails. */
export class CheckUntried extends Error {}

/** Thrown when the check failed in a way that SECURITY.md lists as a known risk. */
export class KnownRisk extends Error {}

/** Thrown when what was observed contradicts a promise. Any other error means that the check itself broke. */
export class PromiseViolation extends Error {}

export function show(value: unknown): string {
  return inspect(value, { depth: 3, breakLength: Infinity, maxArrayLength: 20, maxStringLength: 200 }).slice(0, 600);
}

export function assertEqual(what: string, seen: unknown, wanted: unknown): void {
  if (!isDeepStrictEqual(seen, wanted)) throw new PromiseViolation(`${what}: ${show(seen)}, and not ${show(wanted)}`);
}

export function assertOneOf(what: string, seen: unknown, wanted: readonly unknown[]): void {
  if (!wanted.includes(seen)) throw new PromiseViolation(`${what}: ${show(seen)}, and not one of ${show(wanted)}`);
}

/** Throws if a measurement is over its bound. Otherwise returns the measurement as text for the report. */
export function assertAtMost(what: string, seen: number, bound: number, unit: string): string {
  const measured = `${what}: ${Math.round(seen)} ${unit}`;
  if (!(seen <= bound)) throw new PromiseViolation(`${measured}, over the bound of ${Math.round(bound)}`);
  return measured;
}
