// Bundles the workspace packages into dist/, the one package that users install.
// `npm install git+…` runs this too, so it must work on Node 20 with only the root's dependencies.

import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { bundles } from './build/bundles.mjs';
import { writeFileList } from './build/file-list.mjs';
import { writeExecutables } from './build/executables.mjs';
import { writeNotices } from './build/notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/**
 * Copies koffi, the runners' FFI addon. Every Linux build is copied, since the engine may run on any of them.
 */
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
  for (const name of readdirSync('dist/types', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.d.ts'),
  )) {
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
writeNotices(await Promise.all(Object.values(bundles).map((options) => build(options))));
copyKoffi();
writeExecutables();
writeFileList();
emitTypes();
