import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@hardwall\/protocol\/(.+)$/, replacement: `${root}packages/protocol/src/$1.ts` },
      { find: '@hardwall/sdk/internal', replacement: `${root}packages/sdk/src/internal.ts` },
      { find: '@hardwall/sdk/remote', replacement: `${root}packages/sdk/src/remote/index.ts` },
      { find: /^@hardwall\/(\w+)$/, replacement: `${root}packages/$1/src/index.ts` },
      // Suites that cross packages test what users install: the built package, loaded by Node itself.
      { find: /^hardwall$/, replacement: `${root}dist/index.js` },
      { find: /^hardwall\/(\w+)$/, replacement: `${root}dist/$1.js` },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    server: { deps: { external: [`${root}dist/`, /\/dist\/[\w-]+\.js$/] } },
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // A poll waits for something to happen. Its default of one second would also test the machine's speed.
    expect: { poll: { timeout: 10_000 } },
  },
});
