// Loads koffi, through which an isolate's runner calls the C library on Linux.

import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Koffi from 'koffi';

let koffi: typeof Koffi | undefined;

/** Throws where there is no /proc, or no build of koffi that suits the machine. */
export function loadKoffi(): typeof Koffi {
  if (koffi) return koffi;
  const glibc = /\/libc(\.so\.6|-2\.)/.test(readFileSync('/proc/self/maps', 'latin1'));
  // The package has a build for each architecture, and the runner image has only its own.
  const flavour = join(__dirname, '..', 'koffi', glibc ? 'linux' : 'musl');
  const addon = [`${flavour}_${process.arch}.node`, `${flavour}.node`].find((file) => existsSync(file));
  if (!addon) throw new Error(`there is no ${flavour}_${process.arch}.node`);
  return (koffi = createRequire(__filename)(addon) as typeof Koffi);
}
