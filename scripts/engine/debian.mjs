import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

export const isDebian = () => existsSync('/etc/debian_version');

/**
 * Announces the packages and installs them with apt-get, which needs root.
 * @param {string[]} names
 * @param {string} why
 */
export function installPackages(names, why) {
  console.error(`${why}: installing ${names.join(', ')} with apt-get.`);
  /** @type {import('node:child_process').ExecFileSyncOptions} */
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  execFileSync('apt-get', ['update'], options);
  execFileSync('apt-get', ['install', '-y', '--no-install-recommends', '--no-remove', ...names], options);
}
