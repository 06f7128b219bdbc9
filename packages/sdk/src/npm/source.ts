import { createHash } from 'node:crypto';
import { invalidOptions, type PackageFiles, type PackageInfo } from '@hardwall/protocol';
import { bundlePackages } from './bundle-packages.js';
import { BUNDLE_FORMAT, bundleContents, type BundleContents } from './bundle.js';
import type { PackageBundle } from './types.js';

/** Where one run's packages come from: this process's bundles or, in a daemon, those of the run's client. */
export interface PackageSource {
  packageList: PackageInfo[];
  /** Answers a runner's request for one file of a bundle. */
  loadPackageFile(bundleId: string, key: string): PackageFiles | Promise<PackageFiles>;
}

interface CheckedBundle extends BundleContents {
  id: string;
}

const checked = new WeakMap<PackageBundle, CheckedBundle>();

function check(bundle: PackageBundle): CheckedBundle {
  if (!checked.has(bundle)) {
    const { data } = bundleContents.safeParse(bundle);
    const problem = bundle.format > BUNDLE_FORMAT ? 'is from a newer Hardwall' : 'is damaged, or is not a bundle';
    if (!data) throw invalidOptions(`packages: an entry ${problem}. Make it again with \`hardwall bundle\`.`);
    // A runner caches files under this id, so it has to change whenever the contents do.
    checked.set(bundle, { ...data, id: createHash('sha256').update(JSON.stringify(data)).digest('hex') });
  }
  return checked.get(bundle)!;
}

const own = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** The script that turns an entry's chunk into what Node would give for this kind of import. */
function entryScript(key: string, [chunk, esModule]: BundleContents['entries'][string]): string {
  const loaded = `require(${JSON.stringify(`./${chunk}`)}).load()`;
  if (esModule || key.startsWith('require:')) return `module.exports=${loaded}`;
  // Importing a CommonJS module gives its exports both as the default and by name.
  return `const value=${loaded};module.exports={__proto__:null,...(Object(value)===value&&value),default:value}`;
}

/** A key only ever selects from the bundle's own tables, so nothing that a guest asks for can name a file of the host. */
function filesFor({ entries, chunks }: CheckedBundle, key: string, alreadySent: Set<string>): PackageFiles {
  const target = own(entries, key);
  const files: PackageFiles = {};
  if (target) files[key] = entryScript(key, target);
  const wanted = new Set([target?.[0] ?? key]);
  for (const name of wanted) {
    const chunk = own(chunks, name);
    if (!chunk || (alreadySent.has(name) && name !== key)) continue;
    alreadySent.add(name);
    files[name] = chunk.code;
    for (const imported of chunk.imports) wanted.add(imported);
  }
  return files;
}

/** Bundles the named packages unless that has been done already. Each run has a source of its own. */
export async function openPackages(option: readonly (string | PackageBundle)[]): Promise<PackageSource> {
  const given = option.filter((entry) => typeof entry !== 'string').map(check);
  const names = option.filter((entry) => typeof entry === 'string');
  const bundles = [...given, ...(await bundlePackages(names)).map(check)];
  const byId = new Map(bundles.map((bundle) => [bundle.id, { bundle, sent: new Set<string>() }]));
  return {
    packageList: bundles.flatMap(({ id, packages }) => Object.keys(packages).map((name) => ({ name, bundleId: id }))),
    loadPackageFile(bundleId, key) {
      const found = byId.get(bundleId);
      return found ? filesFor(found.bundle, key, found.sent) : {};
    },
  };
}
