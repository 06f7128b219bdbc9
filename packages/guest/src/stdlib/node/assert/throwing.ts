// The assertions about what a function throws, or a promise rejects with.

import { requireFunction } from '../errors.js';
import { deepEqual } from './deep-equal.js';
import { failAssertion, show } from './error.js';

type Fields = Record<string, unknown>;
type Thrown = { error: unknown } | undefined;

function attempt(task: unknown): Thrown {
  requireFunction('fn', task);
  try {
    return void task();
  } catch (error) {
    return { error };
  }
}

async function attemptAsync(task: unknown): Promise<Thrown> {
  const promise: unknown = typeof task === 'function' ? task() : task;
  requireFunction('promiseFn', (promise as Fields | undefined)?.then ?? promise);
  try {
    return void (await promise);
  } catch (error) {
    return { error };
  }
}

/** Says why an error is not what a class, a test function, a pattern or an object of properties asks for. */
function mismatch(error: unknown, expected: unknown): string | undefined {
  if (expected instanceof RegExp) {
    if (expected.test(String(error))) return undefined;
    return `The input did not match the regular expression ${expected}. Input:\n\n${show(String(error))}\n`;
  }
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && error instanceof expected) return undefined;
    if (expected === Error || expected.prototype instanceof Error)
      return `The error is expected to be an instance of "${expected.name}". Received ${error}`;
    const verdict: unknown = expected.call({}, error);
    if (verdict === true) return undefined;
    return `The validation function is expected to return "true". Received ${show(verdict)}\n\nCaught error:\n\n${error}`;
  }
  for (const key of [...Object.keys(expected ?? {}), ...(expected instanceof Error ? ['name', 'message'] : [])]) {
    const [found, wanted] = [(error as Fields | undefined)?.[key], (expected as Fields)[key]];
    if (typeof found === 'string' && wanted instanceof RegExp ? wanted.test(found) : deepEqual(found, wanted, 'strict'))
      continue;
    return `The error's ${key} is expected to be ${show(wanted)}. Received ${show(found)}`;
  }
  return undefined;
}

/** The expectation may be left out, in which case the message takes its place. */
const split = ([first, second]: unknown[]): [expected: unknown, message: unknown] =>
  typeof first === 'string' ? [undefined, first] : [first, second];

const kindOf = (operator: string): string => (/reject/i.test(operator) ? 'rejection' : 'exception');

function expectError(operator: string, thrown: Thrown, rest: unknown[]): void {
  const [expected, message] = split(rest);
  if (!thrown) {
    const name = (expected as Fields | undefined)?.name;
    const wording = `Missing expected ${kindOf(operator)}${name ? ` (${name})` : ''}${message ? `: ${message}` : '.'}`;
    failAssertion({ expected, operator }, wording);
  }
  const wording = mismatch(thrown.error, expected);
  if (wording) failAssertion({ actual: thrown.error, expected, message, operator }, wording);
}

function expectNoError(operator: string, thrown: Thrown, rest: unknown[]): void {
  if (!thrown) return;
  const [expected, message] = split(rest);
  if (mismatch(thrown.error, expected)) throw thrown.error;
  const actual = `Actual message: "${(thrown.error as Fields | undefined)?.message}"`;
  const wording = `Got unwanted ${kindOf(operator)}${message ? `: ${message}` : '.'}\n${actual}`;
  failAssertion({ actual: thrown.error, expected, operator }, wording);
}

export const throwing = {
  throws: (task: unknown, ...rest: unknown[]) => expectError('throws', attempt(task), rest),
  doesNotThrow: (task: unknown, ...rest: unknown[]) => expectNoError('doesNotThrow', attempt(task), rest),
  rejects: async (task: unknown, ...rest: unknown[]) => expectError('rejects', await attemptAsync(task), rest),
  doesNotReject: async (task: unknown, ...rest: unknown[]) =>
    expectNoError('doesNotReject', await attemptAsync(task), rest),
};
