// The two places where a command runs. Each keeps one container, and gives every command an empty folder.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createSandbox } from 'hardwall';

/** @typedef {{ exitCode: number | null, stdout: string, stderr: string }} Outcome */
/** @typedef {{ run(line: string, seconds: number): Promise<Outcome>, close(): Promise<unknown> }} Side */

const LIMITS = { memoryMb: 1024, cpus: 1, pids: 512, diskMb: 512 };
const OUTPUT_BYTES = 8 << 20;

/** @type {(line: string, seconds: number) => string[]} */
const bashArguments = (line, seconds) => [
  '-c',
  'mkdir -p "$HOME"; cd "$(mktemp -d -p "$PWD")" && timeout --foreground -s KILL "$1" bash -eo pipefail -c "$0"; status=$?; chmod -R u+rwx .; rm -rf "$PWD"; exit $status',
  line,
  String(seconds),
];

/**
 * @param {string} image
 * @returns {Promise<Side>}
 */
export async function openHardwall(image) {
  const sandbox = createSandbox({ docker: { pull: false } });
  const workspace = await sandbox.workspace({ image, limits: LIMITS });
  return {
    run(line, seconds) {
      const limits = { timeoutMs: (seconds + 10) * 1000, outputBytes: OUTPUT_BYTES };
      return workspace.exec({ command: 'bash', args: bashArguments(line, seconds), limits });
    },
    close: () => sandbox.close(),
  };
}

/**
 * Plain `docker run --network=none`, as `nobody`, with the same memory and CPU.
 * @param {string} image
 * @returns {Promise<Side>}
 */
export async function openDocker(image) {
  const docker = (/** @type {string[]} */ ...args) => promisify(execFile)('docker', args, { maxBuffer: OUTPUT_BYTES });
  const options = `--detach --rm --init --network=none --dns=127.0.0.1 --user=nobody --workdir=/var/tmp
    --memory=${LIMITS.memoryMb}m --cpus=${LIMITS.cpus} --pids-limit=${LIMITS.pids}
    --env=HOME=/tmp/home --env=USER=nobody --env=LANG=C.UTF-8`;
  // The container ends by itself if this process is killed.
  const id = (await docker('run', ...options.split(/\s+/), image, 'sleep', '2h')).stdout.trim();
  return {
    run: (line, seconds) =>
      docker('exec', id, 'bash', ...bashArguments(line, seconds)).then(
        (output) => ({ exitCode: 0, ...output }),
        ({ code, stdout, stderr }) => ({ exitCode: code, stdout, stderr }),
      ),
    close: () => docker('rm', '--force', id),
  };
}
