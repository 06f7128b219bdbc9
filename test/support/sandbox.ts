import { createSandbox } from 'hardwall';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { throughDaemon } from './daemon.js';
import { containerTest, hasEngine } from './engine.js';

/** The tiers that this machine can run, by their `trust`. Prefer `onBothTiers`, which reports what it skips. */
export const tiers = hasEngine ? (['semi-trusted', 'untrusted'] as const) : (['semi-trusted'] as const);

/** The suites run through a daemon too: on the isolate tier, or with HARDWALL_TEST_DAEMON=both on each tier. */
const daemonTiers = process.env.HARDWALL_TEST_DAEMON === 'both' ? ['semi-trusted', 'untrusted'] : ['semi-trusted'];
let inDaemonSuite = false;

/** A sandbox whose closing fails the test if a worker, a waiting call or a session is left. */
export function leakChecked(options?: Parameters<typeof createSandbox>[0], remote = inDaemonSuite) {
  const sandbox = remote ? throughDaemon(options) : createSandbox(options);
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
  const suites = [
    ...['semi-trusted', 'untrusted'].map((trust) => [trust, trust, false]),
    ...daemonTiers.map((trust) => [`${trust}, through a daemon`, trust, true]),
  ];
  describe.for(suites)('%s', ([, trust, remote]) => {
    const sandbox = leakChecked({ trust, tenant: 'suite' }, remote);
    beforeAll(() => {
      inDaemonSuite = remote;
      return () => void (inDaemonSuite = false);
    });
    afterAll(() => sandbox.close());
    declare({ test: trust === 'untrusted' ? containerTest : test, sandbox, trust });
  });
}
