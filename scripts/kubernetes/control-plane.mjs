// A real control plane on this machine's loopback: etcd, the API server, the scheduler and the controllers.

import { execFile, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { installFromCondaForge } from '../toolchain.mjs';

const PREFIX = resolve('.toolchain/kubernetes');
const PACKAGES = ['kubernetes-server=1.34', 'kubernetes-node=1.34', 'kubernetes-client=1.34', 'etcd'];
const START_MS = 180_000;
/** The address at which Pods look for the API server. It exists only inside the emulated node. */
export const SERVICE_ADDRESS = '10.96.0.1';

/** @param {string} name */
export const program = (name) => join(PREFIX, 'bin', name);

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * Starts a program that writes to `log`, and ends if this process is killed.
 * @type {(command: string[], log: string) => import('node:child_process').ChildProcess}
 */
export function background(command, log) {
  const fd = openSync(log, 'a');
  const child = spawn('setpriv', ['--pdeathsig', 'KILL', ...command], { stdio: ['ignore', fd, fd] });
  closeSync(fd);
  return child;
}

/** @type {(server: string, authority: Buffer, token: string) => string} */
export const kubeconfigText = (server, authority, token) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority-data': authority.toString('base64') } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  });

/** @param {string} folder An empty folder for its data and its logs. */
export async function startControlPlane(folder) {
  if (!existsSync(program('kubelet')) && !(await installFromCondaForge(PREFIX, PACKAGES)))
    throw new Error(`micromamba, mamba or conda is needed, to install ${PACKAGES.join(' ')} from conda-forge.`);
  /** @type {(name: string, text: string | Buffer) => string} */
  function file(name, text) {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    return join(folder, name);
  }
  /** @type {Map<string, import('node:child_process').ChildProcess>} */
  const running = new Map();
  /** @type {(name: string, flags: Record<string, string | number | boolean>) => void} */
  function start(name, flags) {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    running.set(name, background([program(name), ...args], join(folder, `${name}.log`)));
  }
  /** @param {string} name */
  async function kill(name) {
    const child = running.get(name);
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  const [store, peer, port] = [await freePort(), await freePort(), await freePort()];
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const signingKey = file('signing.pem', privateKey.export({ type: 'pkcs1', format: 'pem' }));
  const [certificate, kubeconfig] = [join(folder, 'apiserver.crt'), join(folder, 'kubeconfig')];

  /** @type {(args: string[], input?: string) => Promise<string>} */
  async function kubectl(args, input = '') {
    const common = ['--kubeconfig', kubeconfig, '--cache-dir', join(folder, 'cache')];
    const result = promisify(execFile)(program('kubectl'), [...common, ...args], { maxBuffer: 2 ** 26 });
    result.child.stdin?.on('error', () => {}).end(input);
    return (await result).stdout;
  }

  async function startApiServer() {
    start('kube-apiserver', {
      'etcd-servers': `http://127.0.0.1:${store}`,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'secure-port': port,
      'cert-dir': folder,
      'token-auth-file': file('tokens.csv', `${token},admin,admin,system:masters\n`),
      'authorization-mode': 'RBAC',
      'service-account-issuer': 'https://127.0.0.1',
      'service-account-key-file': signingKey,
      'service-account-signing-key-file': signingKey,
      'service-cluster-ip-range': `${SERVICE_ADDRESS}/24`,
      // The node is named localhost, so the API server dials nothing but loopback.
      'kubelet-preferred-address-types': 'Hostname',
    });
    for (const deadline = Date.now() + START_MS; Date.now() < deadline; await sleep(2000)) {
      if (!existsSync(certificate)) continue;
      file('kubeconfig', kubeconfigText(`https://127.0.0.1:${port}`, readFileSync(certificate), token));
      if (await kubectl(['get', '--raw', '/readyz']).catch(() => '')) return;
    }
    const log = readFileSync(join(folder, 'kube-apiserver.log'), 'utf8');
    throw new Error(`The API server did not start:\n${log.slice(-3000)}`);
  }

  start('etcd', {
    'data-dir': join(folder, 'etcd'),
    'listen-client-urls': `http://127.0.0.1:${store}`,
    'advertise-client-urls': `http://127.0.0.1:${store}`,
    'listen-peer-urls': `http://127.0.0.1:${peer}`,
  });
  await startApiServer();
  const component = { kubeconfig, 'secure-port': 0, 'leader-elect': false };
  start('kube-scheduler', component);
  start('kube-controller-manager', {
    ...component,
    'root-ca-file': certificate,
    // An emulated node on a busy machine can be silent for a long time.
    'node-monitor-grace-period': '10m',
  });

  return {
    port,
    kubeconfig,
    kubectl,
    /** @param {string} token Gives the text of a kubeconfig for another user. */
    kubeconfigOf: (token) => kubeconfigText(`https://127.0.0.1:${port}`, readFileSync(certificate), token),
    killApiServer: () => kill('kube-apiserver'),
    startApiServer,
    stop: () => Promise.all([...running.keys()].map(kill)),
  };
}
