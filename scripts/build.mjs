// Bundles the workspace packages into dist/, the one package that users install.
// `npm install git+…` runs this too, so it must work on Node 20 with only the root's dependencies.

import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { guestLibrary } from './build/guest-library.mjs';
import { writeNotices } from './build/notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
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

/** The command runner's FFI addon, for each kind of Linux that an engine may be, whatever the caller's own system is. */
function copyKoffi() {
  const koffi = dirname(createRequire(import.meta.url).resolve('koffi'));
  cpSync(join(koffi, 'LICENSE.txt'), 'dist/koffi/LICENSE.txt');
  for (const target of ['linux_x64', 'linux_arm64', 'musl_x64', 'musl_arm64']) {
    cpSync(join(koffi, 'build/koffi', target, 'koffi.node'), `dist/koffi/${target}.node`);
  }
}

function emitTypes() {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--stripInternal', '--outDir', 'dist/types'];
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.json', ...flags], { stdio: 'inherit' });
  for (const name of ['guest', 'runner']) rmSync(join('dist/types', name), { recursive: true, force: true });

  // Users have no @hardwall/* packages, so those specifiers become relative paths.
  for (const name of readdirSync('dist/types', { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
    const file = join('dist/types', name);
    const text = readFileSync(file, 'utf8').replace(
      /(['"])@hardwall\/(\w+)(?:\/([\w/-]+))?\1/g,
      (_, quote, workspace, module = 'index') =>
        `${quote}./${relative(dirname(file), `dist/types/${workspace}/src/${module}.js`).replaceAll(sep, '/')}${quote}`,
    );
    writeFileSync(file, text);
  }
}

rmSync('dist', { recursive: true, force: true });
writeNotices(await Promise.all([host, runner, guest, guestLibrary(guest)].map((options) => build(options))));
copyKoffi();
emitTypes();
