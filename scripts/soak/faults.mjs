// The soak test's faults from outside, and its watch for runners that die or stay behind unnoticed.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { promisify } from 'node:util';

/** @import { ChildProcess } from 'node:child_process' */
/** @import { Sandbox } from 'hardwall' */

/** @type {Set<ChildProcess>} */
const workers = new Set();
/** The sandbox replaces a worker that dies while idle or early in a run, so no result would show these. */
export const unexpectedEnds = /** @type {string[]} */ ([]);

let started = 0;
export const workersStarted = () => started;

let hogsAreRunning = true;
/** A worker may run out of memory only while the work includes programs that try to make it. @param {boolean} running */
export const expectHogs = (running) => void (hogsAreRunning = running);

subscribe('child_process', (message) => {
  const child = /** @type {{ process: ChildProcess }} */ (message).process;
  child.once('spawn', () => {
    if (!child.spawnargs.some((word) => word.endsWith('main.cjs'))) return;
    workers.add(child);
    started++;
    let stderr = '';
    child.stderr?.on('data', (text) => (stderr += text));
    child.once('close', (code, signal) => {
      workers.delete(child);
      // The sandbox kills a worker whose output has closed, so a crash may look like a kill but for what it wrote.
      const outOfMemory = hogsAreRunning && /out of memory|Last few GCs|is_heap_oom = 1/i.test(stderr);
      const expected = outOfMemory || (child.killed && signal === 'SIGKILL' && stderr === '');
      if (!expected) unexpectedEnds.push(`a worker ended with ${signal ?? code}: ${stderr.slice(0, 500)}`);
    });
  });
});

/** @param {string[]} args */
const docker = async (...args) => (await promisify(execFile)('docker', args)).stdout.split('\n').filter(Boolean);
/** @param {string[]} flags */
const ownContainers = (...flags) =>
  docker('ps', '--quiet', '--filter', `label=hardwall.owner.pid=${process.pid}`, ...flags);

/**
 * The run has called a tool when its runner dies, so it must fail and not be tried again.
 * @param {Sandbox} sandbox
 * @param {() => Promise<unknown>} killAll
 */
async function killInMidRun(sandbox, killAll) {
  /** @type {Promise<unknown>[]} */
  const kills = [];
  const tools = { kill: () => void kills.push(killAll()) };
  await assert.rejects(sandbox.run('await kill(); for (;;);', { tools }), { code: 'WORKER_CRASHED' });
  assert.equal((await Promise.all(kills)).length, 1);
}

/** Call this when nothing else is running. @param {Sandbox} sandbox */
export async function killWorkers(sandbox) {
  // Idle workers do not keep this process alive, so it would exit before they have closed.
  using _alive = setTimeout(() => {}, 60_000);
  const kill = (/** @type {ChildProcess} */ child) => child.kill('SIGKILL') && once(child, 'close');
  await killInMidRun(sandbox, () => Promise.all([...workers].map(kill)));
}

/** Likewise. A container may go by itself before the engine reaches it. @param {Sandbox} sandbox */
export const killContainers = (sandbox) =>
  killInMidRun(sandbox, async () => docker('kill', ...(await ownContainers())).catch(() => {}));

/** @param {boolean} inContainers */
export const leftBehind = async (inContainers) =>
  workers.size + (inContainers ? (await ownContainers('--all')).length : 0);
