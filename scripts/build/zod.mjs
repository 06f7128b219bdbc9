// zod is a hundred modules, and loading them one by one would take most of the time that importing Hardwall does.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const folder = dirname(createRequire(import.meta.url).resolve('zod/package.json'));

/**
 * Bundles zod, with only its English messages, for our own validation. The adapters hand their schemas to frameworks,
 * so they and the bundled packages keep the installed copy.
 * @type {import('esbuild').Plugin}
 */
export const ownZod = {
  name: 'own-zod',
  setup(build) {
    build.onResolve({ filter: /^zod$/ }, ({ importer }) =>
      /[\\/]packages[\\/](protocol|sdk|docker|server)[\\/]src[\\/]/.test(importer)
        ? { path: join(folder, 'index.js') }
        : undefined,
    );
    build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};
