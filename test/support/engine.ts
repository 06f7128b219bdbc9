import { test } from 'vitest';

/** Tests use only the engine that DOCKER_HOST names; `npm test` and scripts/with-engine.mjs set it. */
export const hasEngine: boolean = Boolean(process.env.DOCKER_HOST);

const reason = process.env.HARDWALL_NO_ENGINE ?? 'DOCKER_HOST is not set: run the tests with `npm test`';

/** vitest's `test`, but skipped with the reason when there is no engine. */
export const containerTest = test.extend<{ needsEngine: void }>({
  needsEngine: [
    async ({ skip, task }, use) => {
      // By this mark, CI counts the test as failed if it is skipped for any reason.
      Object.assign(task.meta, { needsEngine: true });
      skip(!hasEngine, `no Docker engine (${reason})`);
      await use();
    },
    { auto: true },
  ],
});
