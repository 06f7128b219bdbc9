// Writes the licence of each package that was bundled into dist/, since their terms ask for it.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @param {string} folder */
function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  // The Apache licence names no holder, so its text is the same for every package, and memfs ships it.
  if (files.length === 0 && license === 'Apache-2.0')
    return `${name} ${version} (${license})\n\nSee the text under memfs.`;
  if (files.length === 0) throw new Error(`${name} is bundled into dist, but ${folder} has no licence file to ship.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/**
 * Writes the notices into dist/runner, so that the runner image has them too.
 * @param {import('esbuild').BuildResult[]} builds
 */
export function writeNotices(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const sections = ['Hardwall bundles these packages.', ...[...folders].map(notice).sort()];
  writeFileSync('dist/runner/THIRD-PARTY-NOTICES.txt', `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
