import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { promisify } from 'node:util';
import { residentLimitBytes } from '@hardwall/protocol';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { archive } from '../../packages/docker/src/image/archive.js';
import { followJob } from '../../packages/docker/src/image/progress.js';
import { dockerAt, patiently } from '../docker/support.js';
import { docker } from '../support/commands.js';
import { startDaemon } from '../support/daemon.js';
import { containerTest } from '../support/engine.js';
import { checkout } from '../support/processes.js';

const GIB = 2 ** 30;
const deploy = join(checkout, 'deploy');
const read = (file) => parse(readFileSync(join(deploy, file), 'utf8'));

describe.for(['standalone', 'sidecar'])('the %s form', (form) => {
  const pod = read(`k8s/${form}/deployment.yaml`).spec.template.spec;
  const containers = [...(pod.initContainers ?? []), ...pod.containers];
  const daemon = containers.find(({ name }) => name === 'hardwall');

  test('has no token, privilege or writable place', () => {
    expect(pod).toMatchObject({
      automountServiceAccountToken: false,
      securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    });
    for (const { securityContext, volumeMounts = [] } of containers) {
      expect(securityContext).toMatchObject({ allowPrivilegeEscalation: false, readOnlyRootFilesystem: true });
      expect(securityContext.capabilities).toEqual({ drop: ['ALL'] });
      expect(volumeMounts.filter(({ readOnly }) => !readOnly)).toEqual([]);
    }
    expect(Object.keys(daemon)).toEqual(expect.arrayContaining(['livenessProbe', 'readinessProbe']));
  });

  test('has memory for every worker at its limit, the daemon, and an overshoot', () => {
    const { pool, policy } = read(`k8s/${form}/config.json`);
    const workers = (pool.isolates + pool.approvals + policy.sessions) * residentLimitBytes(policy.limits);
    expect(Number(/^(\d+)Gi$/.exec(daemon.resources.limits.memory)[1]) * GIB).toBeGreaterThanOrEqual(
      workers + 1.5 * GIB,
    );
  });
});

test.for(['standalone', 'sidecar', 'remote-engine'])("the daemon takes the %s form's config", async (form) => {
  await using daemon = await startDaemon(read(`k8s/${form}/config.json`));
  expect((await fetch(`${daemon.adminUrl}/healthz`)).status).toBe(200);
});

test('nothing in deploy/ mounts a Docker socket or a path of the host', () => {
  const files = readdirSync(deploy, { recursive: true }).filter((file) => file.endsWith('.yaml'));
  expect(files.length).toBeGreaterThan(10);
  expect(files.filter((file) => /\.sock\b|hostPath/.test(readFileSync(join(deploy, file), 'utf8')))).toEqual([]);
});

/** An image with this Node and its libraries, and nothing else. */
async function importBase(repo) {
  const libraries = process.report.getReport().sharedObjects.filter((path) => /^\/.*\.so/.test(path));
  const files = [process.execPath, ...libraries].map((source) => ({
    name: normalize(source).slice(1),
    mode: 0o755,
    source,
  }));
  const engine = await dockerAt();
  const changes = `ENV PATH=${dirname(process.execPath)}`;
  await followJob('importing', () => engine.importImage(archive(files), { repo, changes }));
}

containerTest("the image serves a run under the compose file's restrictions", { timeout: 400_000 }, async () => {
  const [base, image] = ['base', 'daemon'].map((name) => `hardwall-test-${name}-${process.pid}`);
  await importBase(base);
  onTestFinished(() => docker('rmi', '--force', image, base), 60_000);
  await promisify(execFile)(process.execPath, ['scripts/daemon/image.mjs', image, base], { cwd: checkout });
  expect(await docker('inspect', '--format', '{{.Config.User}}', image)).toBe('65532:65532');

  const service = read('compose.yaml').services.hardwall;
  const flags = [
    `--user=${service.user}`,
    `--read-only=${service.read_only}`,
    `--memory=${service.mem_limit}`,
    `--pids-limit=${service.pids_limit}`,
    ...service.cap_drop.map((name) => `--cap-drop=${name}`),
    ...service.security_opt.map((option) => `--security-opt=${option}`),
    ...service.volumes.map((volume) => `--volume=${join(deploy, volume)}`),
  ];
  // The tests' engine has no bridge, so the requests are made from inside.
  const id = await docker(
    'run',
    '--detach',
    '--network=none',
    '--env=HARDWALL_API_KEY=k',
    ...flags,
    image,
    ...service.command,
  );
  onTestFinished(() => docker('rm', '--force', id), 60_000);
  await vi.waitFor(async () => expect(await docker('logs', id)).toContain('"listening"'), {
    ...patiently,
    interval: 300,
  });

  const probe = `
    const post = (body) => fetch('http://127.0.0.1:7420/v1/run', { method: 'POST', headers: { authorization: 'Bearer k' }, body: JSON.stringify(body) });
    const [ok, untrusted] = [await post({ code: '6 * 7' }), await post({ code: '1', trust: 'untrusted' })];
    const ready = (await fetch('http://127.0.0.1:7421/readyz')).status;
    const read = (path) => process.getBuiltinModule('fs').readFileSync(path, 'utf8');
    console.log(JSON.stringify({ ready, ok: await ok.json(), untrusted: await untrusted.json(), status: read('/proc/1/status'), mounts: read('/proc/1/mounts') }));`;
  const seen = JSON.parse(await docker('exec', id, 'node', '--input-type=module', '-e', probe));
  expect(seen).toMatchObject({
    ready: 200,
    ok: { value: 42, tier: 'isolate' },
    untrusted: { error: { code: 'DOCKER_UNAVAILABLE' } },
  });
  for (const line of [/^Uid:\s+65532\s/m, /^CapBnd:\s+0+$/m, /^NoNewPrivs:\s+1$/m]) expect(seen.status).toMatch(line);
  expect(seen.mounts).toMatch(/^\S+ \/ \S+ ro,/m);

  await docker('stop', '--time=30', id);
  expect(await docker('inspect', '--format', '{{.State.ExitCode}}', id)).toBe('0');
});
