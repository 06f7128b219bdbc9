// A throwaway PostgreSQL server in a temporary folder, for the tests. It listens only on a Unix socket there.

import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { which } from './command.mjs';

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** Returns the folder of the server's programs, or undefined if it is not installed. */
export function findPostgres() {
  if (process.platform === 'win32') return undefined;
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin'));
  const server = which('postgres', folders) ?? which('postgres');
  return server && dirname(realpathSync(server));
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return undefined;
  /** @param {string} flag */
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a server, and gives the settings for a `pg` pool. `stop` ends it and deletes its data. */
export async function startPostgres() {
  const programs = findPostgres();
  if (!programs) throw new Error('PostgreSQL is not installed.');
  // We avoid TMPDIR, which may be long, because the path of a Unix socket is limited to 108 bytes.
  const folder = mkdtempSync('/tmp/hardwall-postgres-');
  const data = join(folder, 'data');
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };

  /** @type {import('node:child_process').ChildProcess | undefined} */
  let server;
  async function stop() {
    // SIGQUIT ends it without a last checkpoint.
    if (server?.kill('SIGQUIT')) await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const setUp = ['-D', data, '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-sync'];
    await promisify(execFile)(join(programs, 'initdb'), setUp, options);
    const command = [join(programs, 'postgres'), '-D', data, '-k', folder, '-c', 'listen_addresses='];
    // `setpriv` makes the server end if this process is killed.
    const [program = '', ...args] = which('setpriv') ? ['setpriv', '--pdeathsig', 'QUIT', ...command] : command;
    const started = (server = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] }));
    await new Promise((resolve, reject) => {
      let log = '';
      started.stderr.on('data', (text) => {
        log = (log + text).slice(-2000);
        if (log.includes('ready to accept connections')) resolve(undefined);
      });
      started.on('error', reject).on('exit', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return { settings: { host: folder, port: 5432, user: 'postgres', database: 'postgres', ssl: false }, stop };
}
