import { constants } from 'node:os';
import { expect, test } from 'vitest';
import { exitCodeOf } from '../src/shell-line.js';

const codeFor = (signal) => exitCodeOf({ status: 'error', exitCode: null, signal });

test("a signal's exit code is Linux's, whatever the caller's system", () => {
  expect(['SIGBUS', 'SIGUSR1', 'SIGSYS', 'SIG34'].map(codeFor)).toEqual([135, 138, 159, 162]);
});

test.runIf(process.platform === 'linux')("every signal's number is the kernel's", () => {
  for (const [name, number] of Object.entries(constants.signals)) {
    // The runner uses the first name of a signal that has two.
    if (name !== 'SIGIOT' && name !== 'SIGPOLL') expect(codeFor(name), name).toBe(128 + number);
  }
});
