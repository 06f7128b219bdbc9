import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findInstalled } from '../../packages/sdk/src/npm/installed.js';
import { checkout } from './consumer.js';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The folder of each package that npm would install with this one, on this platform. */
function installedWith(root: string): string[] {
  const folders = new Set([root]);
  for (const folder of folders) {
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = manifestOf(folder);
    const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const found = findInstalled(name, [folder]);
      if (found) folders.add(found.folder);
      else expect(optionalDependencies).toHaveProperty([name]);
    }
  }
  return [...folders];
}

test('an install brings at most 25 packages, and only the addon has an install script', () => {
  const folders = installedWith(checkout);
  expect(folders.length).toBeLessThanOrEqual(25);
  const scripted = folders.filter((folder) => {
    const { preinstall, install, postinstall } = manifestOf(folder).scripts ?? {};
    return preinstall || install || postinstall || existsSync(join(folder, 'binding.gyp'));
  });
  expect(scripted.map((folder) => manifestOf(folder).name)).toEqual(['isolated-vm']);
});

test('the licence of each bundled package is shipped', () => {
  const dist = join(checkout, 'dist');
  const notices = readFileSync(join(dist, 'runner/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const bundles = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((file) => /\.c?js$/.test(file));
  // esbuild names each source file in a comment.
  const names = bundles.flatMap(
    (file) =>
      readFileSync(join(dist, file), 'utf8').match(/(?<=^\/\/ .*node_modules\/)(@[^/]+\/)?\w[^/]*(?=\/)/gm) ?? [],
  );
  expect(names).toEqual(expect.arrayContaining(['dockerode', 'tar-stream', 'acorn']));
  expect([...new Set(names)].filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
  expect(readFileSync(join(dist, 'koffi/LICENSE.txt'), 'utf8')).toContain('Permission is hereby granted');
});
