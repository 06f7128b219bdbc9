// A snapshot, its opening and a fork of a project of 200 MB in 20,000 files, beside piping tar out of the same container.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { testImage } from '../scripts/presets/test-image.mjs';
import { createSandbox } from './built-package.mjs';
import { interleave, sleep } from './measure.mjs';

const FILES = 20_000;
const BYTES = 200_000_000;
/** In each folder of 100 files, most are small and one is large, as in a project with its dependencies. */
const MAKE_PROJECT = `
import os
for n in range(${FILES}):
    os.makedirs(f"package{n // 100}/lib", exist_ok=True)
    open(f"package{n // 100}/lib/file{n}.js", "wb").write(os.urandom(4000 if n % 100 else 604000))`;
const PRINT_ID = "grep -m1 -o 'containers/[0-9a-f]*/hostname' /proc/self/mountinfo | cut -d/ -f2";

/**
 * Times `work`, and then undoes it with `after`.
 * @template T
 * @param {() => Promise<T>} work
 * @param {(made: T) => unknown} after
 */
const timed = (work, after) => async () => {
  const start = performance.now();
  const made = await work();
  const elapsed = performance.now() - start;
  await after(made);
  return elapsed;
};

/**
 * Reads a tar of the workspace, and gives its size.
 * @param {string} container
 * @param {(bytes: Buffer) => unknown} [keep]
 */
async function pipeTar(container, keep) {
  const tar = spawn('docker', ['exec', container, 'tar', '-cC', '/workspace', '.'], { stdio: ['ignore', 'pipe', 2] });
  let bytes = 0;
  tar.stdout?.on('data', (chunk) => {
    bytes += chunk.length;
    keep?.(chunk);
  });
  assert.deepEqual(await once(tar, 'close'), [0, null]);
  return bytes;
}

export async function measureSnapshots() {
  const store = mkdtempSync(join(tmpdir(), 'hardwall-bench-'));
  const sandbox = createSandbox({ store, exec: { image: await testImage() } });
  try {
    const workspace = await sandbox.workspace();
    assert.equal((await workspace.exec({ language: 'python', code: MAKE_PROJECT })).status, 'ok');
    const container = (await workspace.exec({ language: 'shell', code: PRINT_ID })).stdout.trim();
    const saved = await workspace.snapshot();
    /** @param {number} bytes */
    const isWhole = (bytes) => assert(bytes > BYTES);
    /** @param {import('hardwall').Workspace} copy */
    async function checkAndClose(copy) {
      const { stdout } = await copy.exec({ language: 'shell', code: 'find . -type f | wc -l' });
      assert.equal(Number(stdout), FILES);
      await copy.close();
    }
    async function tarToDisk() {
      const fd = openSync(join(store, 'project.tar'), 'w');
      const bytes = await pipeTar(container, (chunk) => writeSync(fd, chunk));
      fsyncSync(fd);
      closeSync(fd);
      return bytes;
    }
    const contenders = {
      '`tar`, piped out and discarded': timed(() => pipeTar(container), isWhole),
      '`tar`, piped into a file and flushed': timed(tarToDisk, (bytes) => {
        isWhole(bytes);
        rmSync(join(store, 'project.tar'));
      }),
      '`snapshot()`': timed(workspace.snapshot, ({ id, bytes }) => {
        isWhole(bytes);
        return sandbox.snapshots.delete(id);
      }),
      '`fork()`': timed(workspace.fork, checkAndClose),
      '`workspace({ from })`': timed(() => sandbox.workspace({ from: saved.id }), checkAndClose),
    };
    // The pause lets the pool replace the container that a fork has taken.
    return await interleave(contenders, 5, () => sleep(1000));
  } finally {
    await sandbox.close();
    rmSync(store, { recursive: true });
  }
}
