// Starts etcd and kube-apiserver on loopback, applies each form in deploy/k8s, and creates its Pod in a namespace
// that enforces the `restricted` level. There is no node, so nothing runs. All three programs and kubectl come from PATH.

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
const forms = fileURLToPath(new URL('../../deploy/k8s', import.meta.url));

const missing = ['etcd', 'kube-apiserver', 'kubectl'].filter((name) => !which(name));
if (missing.length > 0) {
  console.error(`Not on PATH: ${missing.join(', ')}. conda-forge has etcd, kubernetes-server and kubernetes-client.`);
  process.exit(2);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await server[Symbol.asyncDispose]();
  return port;
}

const folder = mkdtempSync(join(tmpdir(), 'hardwall-k8s-'));
const file = (name, text) => (writeFileSync(join(folder, name), text, { mode: 0o600 }), join(folder, name));
const children = [];
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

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
const attempt = (args, input) => spawnSync('kubectl', [...common, ...args], { input, encoding: 'utf8' });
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

for (const form of readdirSync(forms)) {
  const here = ['--namespace', form];
  kubectl(['create', 'namespace', form]);
  kubectl([
    'label',
    'namespace',
    form,
    ...['enforce', 'warn'].map((mode) => `pod-security.kubernetes.io/${mode}=restricted`),
  ]);
  // A controller would make this, and the Pods.
  kubectl([...here, 'create', 'serviceaccount', 'default']);
  const applied = kubectl([...here, 'apply', '--validate=strict', '--kustomize', join(forms, form), '--output=name']);
  const { spec } = JSON.parse(kubectl([...here, 'get', 'deployments', '--output=json'])).items[0].spec.template;
  const pod = (name, changes) =>
    JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec: { ...spec, ...changes } });
  kubectl([...here, 'create', '--filename=-'], pod('hardwall'));

  const control = attempt([...here, 'create', '--filename=-'], pod('control', { securityContext: {} }));
  if (!control.stderr.includes('violates PodSecurity')) throw new Error(`${form} does not enforce Pod Security.`);
  console.log(
    `${form}: ${applied.trim().split('\n').length} objects accepted, its Pod admitted, a weakened Pod refused`,
  );
}
