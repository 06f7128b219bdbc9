import { execFile } from 'node:child_process';
import { dirname, join, resolve } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { invalidOptions, MIB, toCallFailure } from '@hardwall/protocol';
import { workerNode } from '@hardwall/protocol/worker-node';
import { z } from 'zod';
import { options as optionsSchema, parseOptions } from '../options/parse.js';
import { packageRoot } from '../tiers/package-root.js';
import { missingModule, requireFiles } from '../tiers/preflight.js';
import { findInstalled, groupRelated, type InstalledPackage } from './installed.js';
import { packageName } from './option.js';
import type { PackageBundle } from './types.js';

const MAX_BUNDLE_BYTES = 128 * MIB;
const BUNDLING_MS = 120_000;
const bundleArguments = z.object({ names: z.array(packageName), options: optionsSchema({ from: z.string() }) });
/** Bundles by the folders and versions of their packages. They last as long as the process, like Node's own modules. */
const bundles = new Map<string, Promise<PackageBundle>>();
/** One bundler runs at a time, since each uses every core. */
let lastBundler: Promise<unknown> = Promise.resolve();

async function runBundler(packages: InstalledPackage[]): Promise<PackageBundle> {
  requireFiles('bundler');
  const { execPath } = await workerNode();
  // The environment is empty so that NODE_OPTIONS, which may preload the app's own code, does not apply.
  const options = { env: {}, maxBuffer: MAX_BUNDLE_BYTES, timeout: BUNDLING_MS, windowsHide: true };
  const bundling = promisify(execFile)(execPath, [join(packageRoot, 'dist', 'bundler.js')], options);
  bundling.child.stdin?.on('error', () => {}).end(JSON.stringify(packages));
  try {
    return JSON.parse((await bundling).stdout) as PackageBundle;
  } catch (error) {
    const names = packages.map(({ name }) => `"${name}"`).join(' and ');
    const tooMuch = `the bundler has ${BUNDLING_MS} ms and ${MAX_BUNDLE_BYTES} bytes. Choose a smaller package.`;
    const { stderr, killed, code, message } = error as Error & { stderr?: string; killed?: boolean; code?: unknown };
    const why = killed || code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER' ? tooMuch : stderr || message;
    throw (
      missingModule(why) ??
      invalidOptions(`packages: ${names} could not be bundled: ${stripVTControlCharacters(why).slice(0, 2000)}`)
    );
  }
}

function bundleOnce(packages: InstalledPackage[]): Promise<PackageBundle> {
  const key = JSON.stringify(packages.map(({ name, folder, version }) => [name, folder, version]).sort());
  if (!bundles.has(key)) {
    const bundle = lastBundler.then(() => runBundler(packages));
    bundles.set(key, bundle);
    lastBundler = bundle.catch(() => bundles.delete(key));
  }
  return bundles.get(key)!;
}

function requireInstalled(name: string, folders: string[]): InstalledPackage {
  let installed: InstalledPackage | undefined;
  try {
    installed = findInstalled(name, folders);
  } catch (error) {
    throw invalidOptions(`packages: "${name}" could not be read (${toCallFailure(error).message}). Install it again.`);
  }
  if (installed) return installed;
  throw invalidOptions(`packages: "${name}" is not installed in or above ${folders[0]}. Run \`npm install ${name}\`.`);
}

/**
 * Bundles installed npm packages for the `packages` option, without running any of their code. Call it at build time and
 * save the result as JSON if the deployed app will have no node_modules. Packages are looked for from the folder `from`
 * or, by default, from the working directory and then from the main script's folder.
 */
export async function bundlePackages(
  names: readonly string[],
  options: { from?: string | undefined } = {},
): Promise<PackageBundle[]> {
  parseOptions(bundleArguments, { names, options });
  const script = process.argv[1];
  const folders = options.from ? [resolve(options.from)] : [process.cwd(), ...(script ? [dirname(script)] : [])];
  const installed = [...new Set(names)].map((name) => requireInstalled(name, folders));
  return Promise.all(groupRelated(installed).map(bundleOnce));
}
