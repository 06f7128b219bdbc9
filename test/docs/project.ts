import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkout } from '../support/processes.js';

/**
 * Makes `folder` an app that has the built package and zod installed. The one difference from a reader's app is that
 * `createSandbox` uses the test image for Python, C and shell, so that nothing is pulled from a registry.
 */
export function makeProject(folder: string, image: string): void {
  const installed = join(folder, 'node_modules/hardwall');
  mkdirSync(installed, { recursive: true });
  mkdirSync(join(folder, 'node_modules/.bin'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const name of ['zod', 'lodash', '@types']) {
    symlinkSync(join(checkout, 'node_modules', name), join(folder, 'node_modules', name));
  }
  symlinkSync(join(checkout, 'dist'), join(installed, 'dist'));

  const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  const built = JSON.stringify(pathToFileURL(join(checkout, manifest.exports['.'].default)));
  const images = JSON.stringify(image ? { python: image, c: image, shell: image } : {});
  writeFileSync(
    join(installed, 'with-test-image.js'),
    `import * as hardwall from ${built};
     export * from ${built};
     export const createSandbox = (options) =>
       hardwall.createSandbox({ images: ${images}, ...options, docker: { pull: false, ...options?.docker } });`,
  );
  manifest.exports['.'].default = './with-test-image.js';
  writeFileSync(join(installed, 'package.json'), JSON.stringify(manifest));

  const command = `#!/bin/sh\nexec node "${join(installed, manifest.bin.hardwall)}" "$@"\n`;
  writeFileSync(join(folder, 'node_modules/.bin/hardwall'), command, { mode: 0o755 });
}
