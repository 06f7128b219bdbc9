// What a durable run costs beyond its store, and how the time to resume grows with the journal.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { createSandbox, tool } from './built-package.mjs';
import { interleave, time, uniqueSource } from './measure.mjs';

const CALLS = 200;
/** About what one of the calls below adds to the journal in each commit. */
const CHUNK_BYTES = 160;

/**
 * The package does not export its embedded store, so it is built from source in order to time it alone.
 * @param {string} folder
 * @returns {Promise<import('hardwall').Store & { close(): Promise<void> }>}
 */
async function openEmbeddedStore(folder) {
  const outfile = join(folder, 'store.mjs');
  const entryPoints = [fileURLToPath(new URL('../packages/sdk/src/store/open.ts', import.meta.url))];
  await build({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
  return (await import(pathToFileURL(outfile).href)).openStore(join(folder, 'store'));
}

export async function measureDurable() {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-bench-'));
  const store = await openEmbeddedStore(folder);
  const sandbox = createSandbox({ store });
  /** @type {import('hardwall').Tools} */
  const tools = { next: (n) => n + 1, confirm: tool({ needsApproval: true, run: (n) => n }) };
  /** @param {number} calls */
  const loop = (calls) => uniqueSource(`let n = 0; while (n < ${calls}) n = await next(n);`);
  /** @param {import('hardwall').DurableResult} result */
  const valueOf = (result) => (result.status === 'ok' ? result.value : result);

  /** @param {boolean} durable */
  const perCall = (durable) => async () =>
    (await time(async () => valueOf(await sandbox.run(`${loop(CALLS)} n`, { tools, durable })), CALLS)) / CALLS;
  async function twoCommits() {
    const key = { owner: '', id: crypto.randomUUID() };
    const update = { holder: 'a', holdMs: 20_000, status: 'running', expiryMs: 1e9, chunk: Buffer.alloc(CHUNK_BYTES) };
    await store.createRun(key, update);
    return (await time(() => store.updateRun(key, update), true, { runs: 2 * CALLS })) / CALLS;
  }
  /** @param {number} calls */
  const resumeAfter = (calls) => async () => {
    const first = await sandbox.run(`${loop(calls)} await confirm(n)`, { tools, durable: true });
    assert(first.status === 'paused');
    const answers = Object.fromEntries(first.pending.map(({ id }) => [id, true]));
    return time(async () => valueOf(await sandbox.resume(first.runId, { tools, answers })), calls);
  };

  try {
    await sandbox.warm();
    const calls = {
      'One call, not durable': perCall(false),
      'One durable call': perCall(true),
      "The store's own two commits": twoCommits,
    };
    const resumes = Object.fromEntries(
      [1000, 2000, 4000].map((count) => [`Resuming after ${count.toLocaleString('en')} calls`, resumeAfter(count)]),
    );
    return { ...(await interleave(calls, 15)), ...(await interleave(resumes, 5)) };
  } finally {
    await sandbox.close();
    await store.close();
    rmSync(folder, { recursive: true });
  }
}
