import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

type Dependencies = Record<string, string>;

interface Manifest {
  version?: string;
  exports?: unknown;
  cpu?: string[];
  dependencies?: Dependencies;
  peerDependencies?: Dependencies;
  optionalDependencies?: Dependencies;
}

/** A package as it is installed in the caller's app. */
export interface InstalledPackage {
  name: string;
  version: string;
  /** Its folder, with links resolved. */
  folder: string;
  /** The folder whose node_modules has it. */
  from: string;
  manifest: Manifest;
}

function withAncestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withAncestors(dirname(folder))];
}

/** Looks in the node_modules of each folder and of those above it, as Node does. It reads only package.json. */
export function findInstalled(name: string, folders: string[]): InstalledPackage | undefined {
  const manifestIn = (folder: string): string => join(folder, 'node_modules', name, 'package.json');
  const from = folders.flatMap(withAncestors).find((folder) => existsSync(manifestIn(folder)));
  if (from === undefined) return undefined;
  // Trimming also removes a byte order mark.
  const manifest = JSON.parse(readFileSync(manifestIn(from), 'utf8').trim()) as Manifest;
  return {
    name,
    version: manifest.version ?? '0.0.0',
    folder: realpathSync(dirname(manifestIn(from))),
    from,
    manifest,
  };
}

const usesDirectly = ({ manifest }: InstalledPackage, { name }: InstalledPackage): boolean =>
  Object.hasOwn({ ...manifest.dependencies, ...manifest.peerDependencies }, name);

/** Puts packages that use each other in one group, since a plugin must see the same copy of a package as the guest. */
export function groupRelated(packages: InstalledPackage[]): InstalledPackage[][] {
  let groups: InstalledPackage[][] = [];
  for (const next of packages) {
    const related = groups.filter((group) => group.some((one) => usesDirectly(one, next) || usesDirectly(next, one)));
    groups = [...groups.filter((group) => !related.includes(group)), [...related.flat(), next]];
  }
  return groups;
}
