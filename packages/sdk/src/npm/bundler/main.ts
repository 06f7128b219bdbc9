// The bundler's own process, which keeps its work and its native code out of the caller's. It reads a list of installed
// packages as JSON on stdin, and writes their bundle to stdout or the reason for a failure to stderr.

import { json } from 'node:stream/consumers';
import type { InstalledPackage } from '../installed.js';
import { findAddon } from './addons.js';

try {
  const packages = (await json(process.stdin)) as InstalledPackage[];
  for (const installed of packages) {
    const owner = findAddon(installed);
    if (owner === undefined) continue;
    const where = owner === installed.name ? '' : ` (in "${owner}")`;
    const advice = 'Choose a package in plain JavaScript, or use exec with an image that has this one.';
    throw new Error(`"${installed.name}" needs a native addon${where}, which an isolate cannot load. ${advice}`);
  }
  const { build } = await import('./build.js');
  process.stdout.write(JSON.stringify(await build(packages)));
} catch (error) {
  process.stderr.write((error as Error).message);
  process.exitCode = 1;
}
