// zod is a hundred modules, and loading them one by one would take most of the time that importing Hardwall does.

/** @import { BuildOptions, Plugin } from 'esbuild' */

/**
 * Bundles zod into one file, with only its English messages.
 * @param {BuildOptions} base
 * @returns {BuildOptions}
 */
export const zodBundle = (base) => ({
  ...base,
  stdin: { contents: "export { z } from 'zod';", resolveDir: '.' },
  outfile: 'dist/zod/index.js',
  target: 'node20',
  format: 'esm',
  plugins: [
    {
      name: 'only-english',
      setup: (build) =>
        build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
          contents: "export { default as en } from './en.js';",
        })),
    },
  ],
});

/**
 * Points our own validation at that bundle. The adapters hand their schemas to frameworks, so they and the bundled
 * packages keep the installed copy.
 * @type {Plugin}
 */
export const ownZod = {
  name: 'own-zod',
  setup: (build) =>
    build.onResolve({ filter: /^zod$/ }, ({ importer }) =>
      /[\\/]packages[\\/](protocol|sdk|docker|kubernetes|server)[\\/]src[\\/]/.test(importer)
        ? { path: './zod/index.js', external: true }
        : undefined,
    ),
};
