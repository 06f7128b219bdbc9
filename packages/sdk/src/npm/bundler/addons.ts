import { findInstalled, type InstalledPackage } from '../installed.js';
import { filesIn } from './files.js';

const hasAddon = ({ folder }: InstalledPackage): boolean =>
  filesIn(folder).some((file) => file === 'binding.gyp' || file.endsWith('.node'));

/**
 * Finds a native addon in a package or in those that it depends on, and gives the name of the package that has it. An
 * optional dependency counts only if it is a build for one processor: the others are speed-ups with a fallback.
 */
export function findAddon(root: InstalledPackage): string | undefined {
  const packages = new Map([[root.folder, root]]);
  for (const installed of packages.values()) {
    const { dependencies = {}, optionalDependencies = {} } = installed.manifest;
    if (hasAddon(installed)) return installed.name;
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const dependency = findInstalled(name, [installed.folder]);
      if (dependency && (dependency.manifest.cpu || !Object.hasOwn(optionalDependencies, name))) {
        packages.set(dependency.folder, dependency);
      }
    }
  }
  return undefined;
}
