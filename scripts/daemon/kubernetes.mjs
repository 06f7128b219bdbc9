// Checks the manifests in deploy/k8s against a real API server. It starts etcd and kube-apiserver on loopback, applies
// each variant, and creates its Pod in a namespace that enforces the `restricted` Pod Security level. The cluster has
// no node, so no Pod runs. etcd, kube-apiserver and kubectl must be on PATH.

import { spawn, spawnSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { which } from '../command.mjs';

const START_MS = 180_000;
const variantsFolder = fileURLToPath(new URL('../../deploy/k8s', import.meta.url));

const missing = ['etcd', 'kube-apiserver', 'kubectl'].filter((name) => !which(name));
if (missing.length > 0) {
  console.error(`Not on PATH: ${missing.join(', ')}. conda-forge has etcd, kubernetes-server and kubernetes-client.`);
  process.exit(2);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await server[Symbol.asyncDispose]();
  return port;
}

const folder = mkdtempSync(join(tmpdir(), 'hardwall-k8s-'));
/**
 * Writes a private file into the temporary folder, and returns its path.
 * @param {string} name
 * @param {string | Buffer} text
 */
function file(name, text) {
  const path = join(folder, name);
  writeFileSync(path, text, { mode: 0o600 });
  return path;
}

/** @type {import('node:child_process').ChildProcess[]} */
const children = [];
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/**
 * @param {string} command
 * @param {Record<string, string | number>} flags
 */
function start(command, flags) {
  const log = openSync(join(folder, 'log'), 'a');
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(command, args, { stdio: ['ignore', log, log] });
  closeSync(log);
  children.push(child);
  child.unref();
}

const [store, peer, port] = [await freePort(), await freePort(), await freePort()];
const token = randomUUID();
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const signingKey = file('signing.pem', privateKey.export({ type: 'pkcs1', format: 'pem' }));
start('etcd', {
  'data-dir': join(folder, 'etcd'),
  'listen-client-urls': `http://127.0.0.1:${store}`,
  'advertise-client-urls': `http://127.0.0.1:${store}`,
  'listen-peer-urls': `http://127.0.0.1:${peer}`,
});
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
  'service-cluster-ip-range': '10.0.0.0/24',
});

const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': join(folder, 'apiserver.crt') };
const kubeconfig = file(
  'kubeconfig',
  JSON.stringify({
    clusters: [{ name: 'local', cluster }],
    users: [{ name: 'admin', user: { token } }],
    contexts: [{ name: 'local', context: { cluster: 'local', user: 'admin' } }],
    'current-context': 'local',
  }),
);
const common = ['--kubeconfig', kubeconfig, '--cache-dir', join(folder, 'cache'), '--warnings-as-errors'];
/**
 * @param {string[]} args
 * @param {string} [input]
 */
const attempt = (args, input) => spawnSync('kubectl', [...common, ...args], { input, encoding: 'utf8' });
/**
 * @param {string[]} args
 * @param {string} [input]
 */
function kubectl(args, input) {
  const { status, stdout, stderr } = attempt(args, input);
  if (status !== 0) throw new Error(`kubectl ${args.join(' ')}\n${stderr}`);
  return stdout;
}

for (const deadline = Date.now() + START_MS; attempt(['get', '--raw', '/readyz']).status !== 0; await sleep(1000)) {
  if (Date.now() < deadline && children.every(({ exitCode }) => exitCode === null)) continue;
  throw new Error(`The API server did not start:\n${readFileSync(join(folder, 'log'), 'utf8').slice(-3000)}`);
}
console.log(`kube-apiserver ${JSON.parse(kubectl(['get', '--raw', '/version'])).gitVersion}`);

// `npm run test:kubernetes` runs the `pods` variant, which names its own namespaces.
for (const variant of readdirSync(variantsFolder).filter((name) => name !== 'pods')) {
  const here = ['--namespace', variant];
  kubectl(['create', 'namespace', variant]);
  kubectl([
    'label',
    'namespace',
    variant,
    ...['enforce', 'warn'].map((mode) => `pod-security.kubernetes.io/${mode}=restricted`),
  ]);
  // This cluster has no controllers, so we create the default service account and the Pod ourselves.
  kubectl([...here, 'create', 'serviceaccount', 'default']);
  const applied = kubectl([
    ...here,
    'apply',
    '--validate=strict',
    '--kustomize',
    join(variantsFolder, variant),
    '--output=name',
  ]);
  const { spec } = JSON.parse(kubectl([...here, 'get', 'deployments', '--output=json'])).items[0].spec.template;
  /**
   * @param {string} name
   * @param {object} [changes]
   */
  const pod = (name, changes) =>
    JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec: { ...spec, ...changes } });
  kubectl([...here, 'create', '--filename=-'], pod('hardwall'));

  const control = attempt([...here, 'create', '--filename=-'], pod('control', { securityContext: {} }));
  if (!control.stderr.includes('violates PodSecurity')) throw new Error(`${variant} does not enforce Pod Security.`);
  console.log(
    `${variant}: ${applied.trim().split('\n').length} objects accepted, its Pod admitted, a weakened Pod refused`,
  );
}
