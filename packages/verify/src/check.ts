import { inspect, isDeepStrictEqual } from 'node:util';
import type { Lab } from './lab.js';
import type { PromiseName } from './promises.js';

/** Where a check happens. `container` is an untrusted run's, and `command` is that of `exec` or a workspace. */
export const PLACES = ['isolate', 'container', 'command'] as const;
export type Place = (typeof PLACES)[number];

export interface Check {
  promise: PromiseName;
  place: Place;
  name: string;
  /** It passes by returning, perhaps with what it measured. */
  run(lab: Lab): Promise<string | void>;
}

/** This machine does not allow the check, so it neither passed nor failed. */
export class Untried extends Error {}

/** It was tried and did not hold, in a way that SECURITY.md admits to. */
export class KnownRisk extends Error {}

/** What was seen is not what was promised. Any other error is a check that broke down. */
export class Breach extends Error {}

export function show(value: unknown): string {
  return inspect(value, { depth: 3, breakLength: Infinity, maxArrayLength: 20, maxStringLength: 200 }).slice(0, 600);
}

export function same(what: string, seen: unknown, wanted: unknown): void {
  if (!isDeepStrictEqual(seen, wanted)) throw new Breach(`${what}: ${show(seen)}, and not ${show(wanted)}`);
}

export function oneOf(what: string, seen: unknown, wanted: readonly unknown[]): void {
  if (!wanted.includes(seen)) throw new Breach(`${what}: ${show(seen)}, and not one of ${show(wanted)}`);
}

export function atMost(what: string, seen: number, bound: number, unit: string): string {
  const measured = `${what}: ${Math.round(seen)} ${unit}`;
  if (!(seen <= bound)) throw new Breach(`${measured}, over the bound of ${Math.round(bound)}`);
  return measured;
}
