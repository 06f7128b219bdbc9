import { createSandbox } from 'hardwall';
import { afterAll, describe, expect, test } from 'vitest';
import { containerTest, hasEngine } from './engine.js';

/** The tiers that this machine can run, by their `trust`. Prefer `onBothTiers`, which reports what it skips. */
export const tiers = hasEngine ? (['semi-trusted', 'untrusted'] as const) : (['semi-trusted'] as const);

/** A sandbox whose closing fails the test if a worker, a waiting call or a session is left. */
export function leakChecked(options?: Parameters<typeof createSandbox>[0]) {
  const sandbox = createSandbox(options);
  const none = { idle: 0, busy: 0, starting: 0, stopping: 0, parked: 0, queued: 0 };
  async function close() {
    await sandbox.close();
    expect(await sandbox.stats()).toMatchObject({ isolates: none, containers: none, sessions: 0 });
  }
  return { ...sandbox, close, [Symbol.asyncDispose]: close };
}

/**
 * Declares one suite for each tier, with a sandbox that its tests share. Its runs have a tenant, so that they do not
 * each wait for a container; test/run/containers.test.ts covers single use.
 */
export function onBothTiers(
  declare: (suite: {
    test: typeof test;
    sandbox: ReturnType<typeof leakChecked>;
    trust: (typeof tiers)[number];
  }) => void,
) {
  describe.for(['semi-trusted', 'untrusted'] as const)('%s', (trust) => {
    const sandbox = leakChecked({ trust, tenant: 'suite' });
    afterAll(() => sandbox.close());
    declare({ test: trust === 'untrusted' ? containerTest : test, sandbox, trust });
  });
}
