import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import tls from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { valueOf } from '../support/programs.js';
import { leakChecked } from '../support/sandbox.js';
import { scratchFolder } from '../support/scratch.js';

const SELF_SIGNED =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -keyout key.pem -out cert.pem ' +
  '-subj /CN=localhost -addext subjectAltName=DNS:localhost';

test('over HTTPS the certificate must be trusted, and must be for the name that was asked for', async ({ skip }) => {
  const cwd = scratchFolder();
  skip(spawnSync('openssl', SELF_SIGNED.split(' '), { cwd }).error !== undefined, 'there is no openssl on PATH');
  const [key, cert] = ['key.pem', 'cert.pem'].map((file) => readFileSync(join(cwd, file), 'utf8'));
  await using server = createServer({ key, cert }, (request, response) => response.end(request.socket.servername));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  await using sandbox = leakChecked();
  async function get(host) {
    const origin = `https://${host}:${server.address().port}`;
    const code = 'fetch(input).then((response) => response.text(), (error) => error.code)';
    return valueOf(await sandbox.run(code, { input: origin, fetch: { allow: [origin] } }));
  }
  expect(await get('localhost')).toBe('DEPTH_ZERO_SELF_SIGNED_CERT');

  const trusted = tls.getCACertificates();
  onTestFinished(() => tls.setDefaultCACertificates(trusted));
  tls.setDefaultCACertificates([cert]);
  expect(await get('localhost')).toBe('localhost');
  expect(await get('127.0.0.1')).toBe('ERR_TLS_CERT_ALTNAME_INVALID');
});
