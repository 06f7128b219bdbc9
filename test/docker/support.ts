import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Engine } from '@hardwall/docker';
import { afterAll, onTestFinished } from 'vitest';
import { connect } from '../../packages/docker/src/connect/connect.js';
import { placesToTry } from '../../packages/docker/src/connect/places.js';
import { NODE_COMMAND } from '../../packages/protocol/src/container.js';
import { findDockerd, mayStartEngine, startPrivateEngine } from '../../scripts/engine/private.mjs';

export const packageRoot = fileURLToPath(new URL('../..', import.meta.url));
export const profile = readFileSync(`${packageRoot}/seccomp/isolate-v1.json`, 'utf8');
export const untrusted = { trust: 'untrusted' };
export const patiently = { timeout: 30_000, interval: 50 };

export async function dockerAt(host = process.env.DOCKER_HOST) {
  return (await connect(placesToTry(host, { env: process.env, home: '', platform: process.platform }))).docker;
}

/** Other test files share the engine, so each looks only at the containers of its own processes. */
export async function containersOf(pid = process.pid, { host = undefined, all = true } = {}) {
  return (await dockerAt(host)).listContainers({ all, filters: { label: [`hardwall.owner.pid=${pid}`] } });
}

export function openEngine(options = {}) {
  const engine = new Engine({ packageRoot, ...options });
  onTestFinished(() => engine.close());
  return engine;
}

/** A hardened container that runs this script in place of the runner, as code that had left its isolate would run. */
export function startScript(engine, script, changes = {}) {
  return engine.start(async ({ runnerImage }) => ({
    image: runnerImage,
    command: [...NODE_COMMAND, '-e', script],
    seccomp: profile,
    limits: { memoryBytes: 128 << 20, cpus: 1, pids: 64, openFiles: 64 },
    ...changes,
  }));
}

export async function outcomeOf(starting) {
  const container = await starting;
  return { stdout: await text(container.output), ...(await container.ended) };
}

function startOrSkip(skip) {
  skip(!mayStartEngine() || !findDockerd(), 'an engine of its own needs dockerd and root on Linux');
  return startPrivateEngine();
}

/** An empty engine that this test may stop, or fill with images. */
export async function ownEngine(skip) {
  const engine = await startOrSkip(skip);
  onTestFinished(() => engine.stop());
  return engine;
}

/** Like `ownEngine`, but the tests of one file take turns on it, so that it builds the runner image once. */
export function engineOfFile() {
  let engine;
  afterAll(() => engine?.stop());
  return async (skip) => {
    engine ??= await startOrSkip(skip);
    await engine.start();
    return engine;
  };
}

/** A user's program, in a process of its own, with `createSandbox` imported. */
export function startOwner(program, env = {}) {
  const source = `import { createSandbox } from 'hardwall';\n${program}`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', source], {
    cwd: packageRoot,
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, exited: once(child, 'exit'), nextLine: async () => (await lines.next()).value };
}
