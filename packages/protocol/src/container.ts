// How a runner is started in a container, on any backend.

import { RUNNER_MOUNT } from './command.js';
import { MIB } from './limits.js';
import { HARDENING_FLAGS, RUNNER_NODE_FLAGS } from './process.js';

/**
 * RUNNER_MOUNT is the only folder in the runner image. Node is started through the dynamic loader in this folder, so the
 * folder also works when it is mounted into any other image.
 */
const NODE = [`${RUNNER_MOUNT}/lib/ld.so`, '--library-path', `${RUNNER_MOUNT}/lib`, `${RUNNER_MOUNT}/bin/node`];
export const NODE_COMMAND: readonly string[] = [...NODE, ...RUNNER_NODE_FLAGS];
export const RUNNER_COMMAND: readonly string[] = [...NODE_COMMAND, `${RUNNER_MOUNT}/runner/main.cjs`];

/** This runner has no isolates, so it can keep Node's start-up snapshot, which more than halves Node's start. */
export const COMMAND_RUNNER_COMMAND: readonly string[] = [
  ...NODE,
  ...HARDENING_FLAGS,
  '--v8-pool-size=1',
  '--max-semi-space-size=2',
  '--expose-gc',
  // Used buffers must be freed at once, because the runner has little memory of its own.
  '--no-concurrent-array-buffer-sweeping',
  // Without this, Node would read the image's OpenSSL configuration.
  '--openssl-config=/dev/null',
  `${RUNNER_MOUNT}/runner/command.cjs`,
];

/** What a command's container is given for the runner, on top of the caller's limits. */
export const RUNNER_ALLOWANCE = { memoryMb: 32, threads: 4 };
export const COMMAND_OPEN_FILES = 4096;
export const COMMAND_STACK_BYTES = { soft: 8 * MIB, hard: 256 * MIB };
