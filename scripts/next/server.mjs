// Installs and serves a Next.js app. The script's first argument is a folder in which Next.js is installed.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join, resolve } from 'node:path';

export const WAIT_MS = 180_000;
export const installed = resolve(process.argv[2] ?? '');
export const next = join(installed, 'node_modules/next/dist/bin/next');
export const env = {
  ...process.env,
  NEXT_TELEMETRY_DISABLED: '1',
  NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'offline.cjs'))}`,
};

/** @type {(source: string, app: string) => void} */
export function installApp(source, app) {
  const filter = (/** @type {string} */ path) => !['node_modules', '.next', 'data'].includes(basename(path));
  cpSync(source, app, { recursive: true, filter });
  writeFileSync(join(app, 'package.json'), '{ "private": true }');
  const quietly = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const packed = execFileSync('npm', ['pack', '--pack-destination', app, ...quietly], { encoding: 'utf8' });
  const tarball = `./${packed.trim().split('\n').at(-1)}`;
  execFileSync('npm', ['install', '--prefer-offline', '--no-package-lock', tarball, ...quietly], { cwd: app });
}

export async function freePort() {
  await using probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  return /** @type {import('node:net').AddressInfo} */ (probe.address()).port;
}

/**
 * Starts a server on loopback.
 * @param {string} cwd
 * @param {string[]} args
 * @param {number} port
 */
export function startServer(cwd, args, port) {
  const address = { PORT: String(port), HOSTNAME: '127.0.0.1' };
  const child = spawn(process.execPath, args, { cwd, env: { ...env, ...address }, stdio: ['ignore', 'ignore', 2] });
  const exited = once(child, 'exit');
  /** @param {NodeJS.Signals} [signal] */
  async function stop(signal) {
    child.kill(signal);
    await exited;
  }
  return { child, stop, [Symbol.asyncDispose]: () => stop() };
}
