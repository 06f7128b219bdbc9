import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { useCommands } from '../support/commands.js';
import { hasEngine } from '../support/engine.js';
import { leakChecked } from '../support/sandbox.js';

export const shell = (code, options = {}) => ({ language: 'shell', code, ...options });

/** Runs a script that must succeed, and gives what it printed. */
export async function sh(workspace, code) {
  const result = await workspace.exec(shell(`set -e\n${code}`));
  expect(result, result.stderr).toMatchObject({ status: 'ok' });
  return result.stdout;
}

/** Reads a stream as text. `until` waits for a match in what has not been consumed yet, and gives it. */
export function textOf(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unread = '';
  return async function until(pattern) {
    for (let match; ;) {
      if ((match = pattern.exec(unread))) {
        unread = unread.slice(match.index + match[0].length);
        return match[0];
      }
      const { value, done } = await reader.read();
      if (done) throw new Error(`${pattern} is not in ${JSON.stringify(unread)}`);
      unread += value;
    }
  };
}

/** Declares a suite for a local sandbox and one for a daemon's client, each with a store of its own. */
export function hereAndThroughDaemon(declare) {
  const box = useCommands(false);
  describe.for([
    ['local', false],
    ['through a daemon', true],
  ])('%s', ([, remote]) => {
    const suite = { remote, image: '', store: '', sandbox: undefined };
    beforeAll(() => {
      if (!hasEngine) return;
      suite.image = box.image;
      suite.store = mkdtempSync(join(tmpdir(), 'hw-'));
      suite.sandbox = leakChecked({ exec: { image: box.image }, docker: { pull: false }, store: suite.store }, remote);
    });
    afterAll(async () => {
      await suite.sandbox?.close();
      if (suite.store) rmSync(suite.store, { recursive: true });
    });
    declare(suite);
  });
}

export async function python(workspace, code) {
  const { stdout, stderr } = await workspace.exec({ language: 'python', code });
  expect(stderr).toBe('');
  return stdout;
}
