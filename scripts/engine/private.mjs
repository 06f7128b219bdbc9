// A throwaway Docker engine in a temporary folder. It needs root on Linux, and changes no network setting.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { which } from '../command.mjs';

const START_TIMEOUT_MS = 60_000;

export const findDockerd = () => which('dockerd') ?? which('dockerd', ['/usr/sbin']);

export const mayStartEngine = () => process.platform === 'linux' && process.getuid?.() === 0;

/**
 * @param {string} socketPath
 * @returns {Promise<boolean>}
 */
function answers(socketPath) {
  return new Promise((resolve) => {
    get({ socketPath, path: '/_ping', agent: false, signal: AbortSignal.timeout(5000) }, (response) => {
      response.resume();
      resolve(response.statusCode === 200);
    }).on('error', () => resolve(false));
  });
}

/**
 * Starts the engine. Its `halt` and `start` stop and restart it with its images kept, and `stop` also deletes its data.
 */
export async function startPrivateEngine() {
  // We avoid TMPDIR, which may be long, because the path of a Unix socket is limited to 108 bytes.
  const folder = mkdtempSync('/tmp/hardwall-engine-');
  const socket = join(folder, 'docker.sock');
  const config = join(folder, 'daemon.json');
  const log = join(folder, 'log');
  const runsc = which('runsc');
  const settings = {
    hosts: [`unix://${socket}`],
    'data-root': join(folder, 'data'),
    'exec-root': join(folder, 'exec'),
    pidfile: join(folder, 'pid'),
    // A namespace of its own separates it from any other engine that shares the machine's containerd.
    'containerd-namespace': folder.slice('/tmp/'.length),
    'shutdown-timeout': 2,
    bridge: 'none',
    iptables: false,
    ip6tables: false,
    'ip-forward': false,
    'ip-masq': false,
    runtimes: runsc ? { runsc: { path: runsc, runtimeArgs: ['--network=none'] } } : {},
  };
  writeFileSync(config, JSON.stringify(settings));

  /** @type {import('node:child_process').ChildProcess | undefined} */
  let daemon;
  const running = () => daemon?.pid !== undefined && daemon.exitCode === null && daemon.signalCode === null;

  async function start() {
    if (running()) return;
    const output = openSync(log, 'a');
    // `setpriv` makes dockerd end if this process is killed, and `unshare` makes its mounts disappear with it. It is
    // detached, so that Ctrl-C reaches it only through stop().
    const wrappers = ['--pdeathsig', 'TERM', 'unshare', '--mount', '--propagation', 'slave'];
    daemon = spawn('setpriv', [...wrappers, findDockerd() ?? 'dockerd', '--config-file', config], {
      stdio: ['ignore', output, output],
      detached: true,
    });
    closeSync(output);
    await once(daemon, 'spawn');
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await answers(socket))) {
      if (!running() || Date.now() > deadline) {
        throw new Error(`dockerd did not start:\n${readFileSync(log, 'utf8').slice(-1000)}`);
      }
      await sleep(50);
    }
  }

  async function halt() {
    if (!daemon || !running()) return;
    const timer = setTimeout(() => daemon?.kill('SIGKILL'), 30_000);
    daemon.kill('SIGTERM');
    await once(daemon, 'exit');
    clearTimeout(timer);
  }

  async function stop() {
    await halt();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    await start();
  } catch (error) {
    await stop();
    throw error;
  }
  return { host: `unix://${socket}`, halt, start, stop };
}
