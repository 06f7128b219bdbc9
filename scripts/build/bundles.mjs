// The esbuild options of each bundle in dist/. Paths are relative to the root of the repository.

import { readFileSync } from 'node:fs';
import { guestLibrary } from './guest-library.mjs';

const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
// `hardwall mcp` must work from a bare install, so it carries the MCP packages in a chunk that nothing else loads.
const external = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
}).filter((name) => !name.startsWith('@modelcontextprotocol/'));
const shared = { bundle: true, tsconfig: 'tsconfig.base.json', logLevel: 'warning', metafile: true };

/** The caller's side. It targets an old Node, so that one can load it and be told what is wrong. */
const host = {
  ...shared,
  entryPoints: {
    index: 'packages/sdk/src/index.ts',
    reaper: 'packages/docker/src/reap/main.ts',
    cli: 'packages/cli/src/bin.ts',
    ai: 'packages/adapters/src/ai/index.ts',
    tanstack: 'packages/adapters/src/tanstack/index.ts',
    codemode: 'packages/adapters/src/codemode/index.ts',
    openai: 'packages/adapters/src/openai/index.ts',
    mcp: 'packages/adapters/src/mcp/index.ts',
    text: 'packages/adapters/src/text/index.ts',
    server: 'packages/server/src/index.ts',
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
};

/** dist/runner stands alone but for the addon, since it is copied into the runner image. */
const runner = {
  ...shared,
  entryPoints: {
    main: 'packages/runner/src/main.ts',
    command: 'packages/runner/src/command/main.ts',
    'tool-command': 'packages/runner/src/command/tool-command.ts',
    transpile: 'packages/runner/src/source/transpile.ts',
  },
  outdir: 'dist/runner',
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  target: 'node24',
  format: 'cjs',
  external: ['isolated-vm'],
};

/** Each guest file is a script whose value is its default export. */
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

export const bundles = { host, runner, guest, guestLibrary: guestLibrary(guest) };
