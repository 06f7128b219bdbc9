// The files beside the runner's bundle, which it uses only when a program needs them. A sealed runner can open no file,
// so it reads them all beforehand. Whatever the runner loads late must come through here.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const held = new Map<string, Buffer>();

const read = (name: string): Buffer => held.get(name) ?? readFileSync(join(__dirname, name));

export const ownFile = (name: string): string => read(name).toString();

export function holdOwnFiles(): void {
  const library = readdirSync(join(__dirname, 'guest')).map((name) => `guest/${name}`);
  for (const name of ['transpile.cjs', ...library]) held.set(name, read(name));
}

/** Runs one of the runner's CommonJS bundles, and returns its exports. */
export function loadBundle(name: string): unknown {
  const { compileFunction } = process.getBuiltinModule('node:vm');
  const module = { exports: {} };
  compileFunction(ownFile(name), ['module', 'require'], { filename: name })(module, process.getBuiltinModule);
  return module.exports;
}
