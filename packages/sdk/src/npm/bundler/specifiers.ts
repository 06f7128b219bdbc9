import { posix } from 'node:path';
import type { InstalledPackage } from '../installed.js';
import { filesIn } from './files.js';

const targetsIn = (node: unknown): string[] =>
  typeof node === 'string' ? [node] : Object.values(node ?? {}).flatMap(targetsIn);

/** The subpaths that a pattern such as `"./locale/*": "./dist/locale/*.js"` gives for these files. */
function expand(pattern: string, targets: unknown, files: string[]): string[] {
  return targetsIn(targets).flatMap((target) => {
    const [first = '', ...rest] = target.split('*').map((part) => RegExp.escape(part));
    const matcher = new RegExp(`^${first}(.+)${rest.join('\\1')}$`);
    const stems = files.flatMap((file) => matcher.exec(`./${file}`)?.[1] ?? []);
    return stems.map((stem) => pattern.replace('*', () => stem));
  });
}

/** Lists every specifier that might resolve to a file of the package. The bundler's resolver has the last word. */
export function candidateSpecifiers({ name, folder, manifest: { exports } }: InstalledPackage): string[] {
  const files = filesIn(folder).filter((file) => /\.([cm]?js|json)$/.test(file));
  const subpaths =
    exports == null
      ? files.flatMap((file) => [file, file.replace(/\.js(on)?$/, ''), posix.dirname(file)])
      : Object.entries(exports)
          .filter(([key]) => key.startsWith('./'))
          .flatMap(([key, targets]) => (key.includes('*') ? expand(key, targets, files) : [key]));
  return [...new Set([name, ...subpaths.map((subpath) => posix.join(name, subpath))])];
}
