import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { rolldown, type OutputChunk, type Plugin } from 'rolldown';
import { ResolverFactory } from 'rolldown/experimental';
import { BUNDLE_FORMAT, type BundleContents } from '../bundle.js';
import type { InstalledPackage } from '../installed.js';
import { candidateSpecifiers } from './specifiers.js';

const ENTRY = '\0entry:';
const THROWS = 'throw new SyntaxError("This file of the package could not be bundled.")';
const NODE_RESOLUTION = { mainFields: ['main'], extensions: ['.js', '.json', '.node'] };

/** Resolves each package's specifiers as Node would, and gives the file for each key of the index. */
function indexOf(packages: InstalledPackage[]): Map<string, string> {
  const index = new Map<string, string>();
  for (const installed of packages) {
    const specifiers = candidateSpecifiers(installed);
    for (const kind of ['import', 'require']) {
      const resolver = new ResolverFactory({ ...NODE_RESOLUTION, conditionNames: ['node', 'module-sync', kind] });
      for (const specifier of specifiers) {
        const { path } = resolver.sync(installed.from, specifier);
        if (path && /\.([cm]?js|json)$/.test(path) && path.startsWith(join(installed.folder, '/'))) {
          index.set(`${kind}:${specifier}`, path);
        }
      }
    }
  }
  return index;
}

/**
 * Makes each entry a function that requires its file. The bundler then keeps every module in a wrapper of its own, so
 * that modules load when and in the order that Node would load them.
 */
const lazyEntries = (files: string[]): Plugin => ({
  name: 'lazy-entries',
  resolveId: { filter: { id: /^\0entry:/ }, handler: (id) => id },
  load: {
    filter: { id: /^\0entry:/ },
    handler: (id) => ({
      code: `export const load = () => require(${JSON.stringify(files[Number(id.slice(ENTRY.length))])})`,
      moduleType: 'js',
    }),
  },
});

/**
 * Keeps one bad file from failing a whole package, whose folder may hold tests or sources that were never meant to load.
 * Such a file, or an import that is not installed, throws when a guest loads it, as it would in Node.
 */
function tolerate(broken: Set<string>, esModules: Set<string>): Plugin {
  return {
    name: 'tolerate',
    load: (id) => (broken.has(id) ? { code: THROWS, moduleType: 'js' } : undefined),
    moduleParsed: ({ id, inputFormat }) => void (inputFormat === 'es' && !id.endsWith('.json') && esModules.add(id)),
  };
}

async function generate(files: string[], esModules: Set<string>): Promise<OutputChunk[]> {
  const broken = new Set<string>();
  for (;;) {
    await using build = await rolldown({
      input: Object.fromEntries(files.map((_, at) => [at, ENTRY + at])),
      platform: 'node',
      external: (id) => isBuiltin(id),
      resolve: NODE_RESOLUTION,
      tsconfig: false,
      preserveEntrySignatures: 'strict',
      logLevel: 'silent',
      plugins: [lazyEntries(files), tolerate(broken, esModules)],
    });
    try {
      // Names are kept, since packages read their own, and comments go, since they hold this machine's paths.
      const minify = { compress: false, mangle: false, codegen: { removeWhitespace: true } };
      const naming = { entryFileNames: '[name].js', chunkFileNames: '[hash].js' };
      const { output } = await build.generate({ format: 'cjs', exports: 'named', comments: false, minify, ...naming });
      return output.filter((file) => file.type === 'chunk');
    } catch (error) {
      const failed = ((error as { errors?: { id?: string }[] }).errors ?? []).flatMap(({ id }) => id ?? []);
      if (failed.every((id) => broken.has(id))) throw error;
      for (const id of failed) broken.add(id);
    }
  }
}

/** Bundles packages together, so that they share the modules that they have in common. None of their code is run. */
export async function build(packages: InstalledPackage[]): Promise<BundleContents> {
  const index = indexOf(packages);
  for (const { name } of packages) {
    const hasCode = [...index].some(([key, file]) => `${key}/`.includes(`:${name}/`) && !file.endsWith('package.json'));
    if (!hasCode) throw new Error(`"${name}" has no JavaScript that can be imported. Build it, or leave it out.`);
  }
  const files = [...new Set(index.values())];
  const esModules = new Set<string>();
  const output = await generate(files, esModules);
  const chunkOf = new Map(files.map((file, at) => [file, `${at}.js`]));
  const chunks = new Map(output.map(({ fileName, code, imports }) => [fileName, { code, imports }]));
  return {
    format: BUNDLE_FORMAT,
    packages: Object.fromEntries(packages.map(({ name, version }) => [name, version])),
    entries: Object.fromEntries([...index].map(([key, file]) => [key, [chunkOf.get(file)!, esModules.has(file)]])),
    chunks: Object.fromEntries(chunks),
  };
}
