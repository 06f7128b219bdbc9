// Makes system calls from native code inside a real runner, once that has said that it is ready for guest code. The
// calls therefore meet what an escape from V8 would.

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { NODE_COMMAND } from '@hardwall/protocol/container';
import { RUNNER_NODE_FLAGS } from '@hardwall/protocol';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import { syscallsOf } from '@hardwall/protocol/syscalls';
import { workerNode } from '@hardwall/protocol/worker-node';
import type * as Koffi from 'koffi';
import type { Harness } from '../harness.js';
import type { Call } from './assemble.js';
import { packageRoot } from './engine.js';

export type RunnerPlace = 'isolate' | 'container';

interface Input {
  /** The folder that holds `runner` and `koffi`. */
  root: string;
  calls: Call[];
}

export interface Answers {
  /** Each call's errno on the main thread, or 0 if it worked. */
  main: number[];
  /** Whether each call worked on another thread, which was started before the seal. */
  olderWorked: boolean[];
}

const TIMEOUT_MS = 600_000;

/** Starts the runner in this process. It is sent as source text, so it must not refer to anything outside itself. */
async function insideRunner({ root, calls }: Input): Promise<void> {
  const fs = process.getBuiltinModule('node:fs');
  const load = process.getBuiltinModule('node:module').createRequire(`${root}/`);
  const glibc = /\/libc(\.so\.6|-2\.)/.test(fs.readFileSync('/proc/self/maps', 'latin1'));
  const flavour = `${root}/koffi/${glibc ? 'linux' : 'musl'}`;
  const koffi = load([`${flavour}_${process.arch}.node`, `${flavour}.node`].find(fs.existsSync)!) as typeof Koffi;
  const libc = koffi.load(null);
  const syscall = libc.func('long syscall(long number, long a, long b, long c, long d, long e, long f)');
  const copy = libc.func('long strdup(const char *text)');
  const argumentsOf = (call: Call): unknown[] =>
    Array.from({ length: 7 }, (_, at) => (typeof call[at] === 'string' ? copy(call[at]) : (call[at] ?? 0)));
  // This starts libuv's pool of threads, on which koffi makes its asynchronous calls.
  await fs.promises.access('/');

  // The runner's first write is its `ready` frame.
  await new Promise((ready) => {
    process.stdout.write = () => {
      ready(undefined);
      return true;
    };
    // The runner remakes the event loop's descriptors, so it must not start from within a poll of them.
    setImmediate(load, './runner/main.cjs');
  });
  const main = calls.map((call) => (syscall(...argumentsOf(call)) === -1 ? koffi.errno() : 0));
  const olderWorked: boolean[] = [];
  for (const call of calls) {
    await new Promise((done) =>
      syscall.async(...argumentsOf(call), (_: unknown, result: number) => done(olderWorked.push(result !== -1))),
    );
  }
  fs.writeSync(1, JSON.stringify({ main, olderWorked }));
  libc.func('void _exit(int status)')(0);
}

export async function architectureOf(harness: Harness, place: RunnerPlace): Promise<string> {
  return place === 'isolate' ? (await workerNode()).arch : (await harness.facts()).architecture;
}

export async function callInsideRunner(harness: Harness, place: RunnerPlace, named: Call[]): Promise<Answers> {
  const numbers = syscallsOf(await architectureOf(harness, place));
  const calls = named.map(([name, ...args]): Call => [numbers.get(name as string)!, ...args]);
  const script = (root: string): string[] => ['-e', `(${insideRunner})(${JSON.stringify({ root, calls })})`];
  if (place === 'isolate') {
    const args = [...RUNNER_NODE_FLAGS, ...script(join(packageRoot, 'dist'))];
    const { stdout } = await promisify(execFile)((await workerNode()).execPath, args, {
      env: {},
      timeout: TIMEOUT_MS,
    }).catch(({ stderr, signal }: { stderr: string; signal: string }) =>
      Promise.reject(new Error(`the probe did not report: ${signal} ${stderr}`)),
    );
    return JSON.parse(stdout) as Answers;
  }
  const { stdout, detail } = await harness.engine.runProbe({ command: [...NODE_COMMAND, ...script(RUNNER_MOUNT)] });
  if (!stdout) throw new Error(`the probe did not report: ${detail}`);
  return JSON.parse(stdout) as Answers;
}
