import {
  OUT_OF_MEMORY_MARKER,
  RUNNER_NODE_FLAGS,
  type RunnerEnd,
  type RunnerProcess,
  withoutNativeFrames,
} from '@hardwall/protocol';
import { workerNode } from '@hardwall/protocol/worker-node';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { dirname } from 'node:path';

const STDERR_TAIL_CHARACTERS = 4096;
/** Without the extra flag, V8 would compile the guest core on another thread again for each of the many isolates. */
const FLAGS = [...RUNNER_NODE_FLAGS, '--no-concurrent-sparkplug'];

function residentBytesOf(pid: number | undefined): number | undefined {
  try {
    const kilobytes = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1];
    return kilobytes === undefined ? undefined : Number(kilobytes) * 1024;
  } catch {
    // The process has just died.
    return undefined;
  }
}

/** A runner in a child process, with an empty environment. It ends itself when its stdin closes. */
export async function startChild(script: string, args: string[] = []): Promise<RunnerProcess> {
  // Detached, so that Ctrl-C reaches only the caller's process, and is not mistaken for a crash of the runner.
  const options = {
    cwd: dirname(script),
    // Guard (empty-environment): the runner must not inherit the caller's secrets.
    env: {},
    detached: true,
    windowsHide: true,
  };
  const child = spawn((await workerNode()).execPath, [...FLAGS, script, ...args], options);
  // A child that could not be spawned may have no pipes, and says why in its `error` event.
  if (child.pid === undefined) await once(child, 'spawn');
  const pipes = [child.stdin, child.stdout, child.stderr] as Socket[];
  let killed = false;
  let stderr = '';
  let sawOutOfMemory = false;

  child.on('error', (error) => (stderr += error.message));
  for (const pipe of pipes) pipe.on('error', () => {});
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    // This is remembered, since the stack trace that follows the marker can push it out of the tail.
    sawOutOfMemory ||= OUT_OF_MEMORY_MARKER.test(stderr + text);
    stderr = withoutNativeFrames(stderr + text).slice(-STDERR_TAIL_CHARACTERS);
  });
  const ended = new Promise<RunnerEnd>((resolve) => {
    child.on('close', (code, signal) => {
      const cause = sawOutOfMemory ? 'out-of-memory' : killed ? 'killed' : 'crashed';
      resolve({ cause, detail: `${signal ?? `exit code ${code}`}\n${stderr}`.trim() });
    });
  });

  return {
    input: child.stdin,
    output: child.stdout,
    ended,
    kill() {
      killed ||= child.exitCode === null && child.signalCode === null && !child.stdout.readableEnded;
      child.kill('SIGKILL');
    },
    keepAlive(held) {
      // Bun's pipes lack these methods, and follow their process.
      for (const handle of [child, ...pipes]) handle[held ? 'ref' : 'unref']?.();
    },
    // On other systems we rely on the runner, which watches its own memory and reports to us.
    ...(process.platform === 'linux' ? { residentBytes: () => residentBytesOf(child.pid) } : {}),
  };
}
