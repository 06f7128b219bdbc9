// The esbuild options of each bundle in dist/. Paths are relative to the root of the repository.

import { readFileSync } from 'node:fs';
import { lighterDockerode } from './dockerode.mjs';
import { guestLibrary, guestNodeModules } from './guest-library.mjs';
import { ownZod, zodBundle } from './zod.mjs';

const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
// `hardwall mcp` must work from a bare install, so it carries the MCP packages in a chunk that nothing else loads.
// They import @opentelemetry/api, so it goes there too. Our own tracing requires the app's copy at run time.
const external = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
}).filter((name) => !name.startsWith('@modelcontextprotocol/') && name !== '@opentelemetry/api');
/** @import { BuildOptions } from 'esbuild' */

/** @satisfies {BuildOptions} */
const shared = { bundle: true, tsconfig: 'tsconfig.base.json', logLevel: 'warning', metafile: true };

/**
 * The code that runs in the caller's process. It targets Node 20, so that an old Node can load it and get a clear
 * error.
 * @satisfies {BuildOptions}
 */
const host = {
  ...shared,
  entryPoints: {
    index: 'packages/sdk/src/index.ts',
    reaper: 'packages/docker/src/reap/main.ts',
    bundler: 'packages/sdk/src/npm/bundler/main.ts',
    cli: 'packages/cli/src/bin.ts',
    ai: 'packages/adapters/src/ai/index.ts',
    tanstack: 'packages/adapters/src/tanstack/index.ts',
    codemode: 'packages/adapters/src/codemode/index.ts',
    openai: 'packages/adapters/src/openai/index.ts',
    mcp: 'packages/adapters/src/mcp/index.ts',
    text: 'packages/adapters/src/text/index.ts',
    postgres: 'packages/sdk/src/store/postgres/index.ts',
    server: 'packages/server/src/index.ts',
    converter: 'packages/server/src/converter/main.ts',
    'schema-thread': 'packages/server/src/http/tools/schema-thread.ts',
    client: 'packages/server/src/client/index.ts',
  },
  outdir: 'dist',
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  // Bundled CommonJS code requires Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  external,
  plugins: [lighterDockerode, ownZod],
};

/**
 * The runner. It depends on nothing but the isolated-vm addon, because dist/runner is copied into the runner image.
 * @satisfies {BuildOptions}
 */
const runner = {
  ...shared,
  entryPoints: {
    main: 'packages/runner/src/main.ts',
    command: 'packages/runner/src/command/main.ts',
    'tool-command': 'packages/runner/src/command/tool-command.ts',
    pod: 'packages/runner/src/pod/main.ts',
    transpile: 'packages/runner/src/source/transpile.ts',
  },
  outdir: 'dist/runner',
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  target: 'node24',
  format: 'cjs',
  external: ['isolated-vm'],
};

/**
 * The code that runs inside the isolate. Each file is a script that evaluates to its default export.
 * @satisfies {BuildOptions}
 */
const guest = {
  ...shared,
  entryPoints: {
    boot: 'packages/guest/src/boot.ts',
  },
  outdir: 'dist/runner/guest',
  platform: 'browser',
  target: 'es2024',
  format: 'iife',
  globalName: 'bundle',
  minifyWhitespace: true,
  banner: { js: '(()=>{"use strict";' },
  footer: { js: 'return bundle.default})()' },
};

export const bundles = {
  host,
  zod: zodBundle(shared),
  runner,
  guest,
  guestLibrary: guestLibrary(guest),
  guestNodeModules: guestNodeModules(guest),
};
