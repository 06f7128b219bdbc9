import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { testImage } from '../../scripts/presets/test-image.mjs';
import { hasEngine } from './engine.js';
import { leakChecked } from './sandbox.js';

const IMAGE_BUILD_MS = 10 * 60_000;

/** Commands print this, since the mounts of a container's own files hold its id. */
export const PRINT_ID = "grep -m1 -o 'containers/[0-9a-f]*/hostname' /proc/self/mountinfo | cut -d/ -f2";

export async function docker(...args: string[]): Promise<string> {
  return (await promisify(execFile)('docker', args)).stdout.trim();
}

/**
 * For one test file: an image with shell, Python, C and C++, and a sandbox that uses it and never pulls.
 * Both are there once the tests start.
 */
export function useCommands(remote = process.env.HARDWALL_TEST_DAEMON === 'commands') {
  const shared = {
    image: '',
    sandbox: undefined as unknown as ReturnType<typeof leakChecked>,
    /** Another such sandbox, for the test to close. */
    create: (options = {}) =>
      leakChecked({ exec: { image: shared.image }, ...options, docker: { pull: false, ...options.docker } }, remote),
    sh: (code: string, options = {}) => shared.sandbox.exec({ language: 'shell', code, ...options }),
    python: (code: string, options = {}) => shared.sandbox.exec({ language: 'python', code, ...options }),
  };
  beforeAll(async () => {
    if (!hasEngine) return;
    shared.image = await testImage();
    shared.sandbox = shared.create();
  }, IMAGE_BUILD_MS);
  afterAll(() => shared.sandbox?.close());
  return shared;
}

/** An `onOutput` that tells when a command has printed something. */
export function firstOutput() {
  const { promise: printed, resolve } = Promise.withResolvers<void>();
  return { printed, onOutput: () => resolve() };
}
