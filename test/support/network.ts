import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import tls from 'node:tls';
import { onTestFinished } from 'vitest';
import { Authority } from '../../packages/sdk/src/network/authority.js';

export const SECRET = 'sk-live-4f9a+Zq/81=Real.Token';

const authority = new Authority();

/** A server on loopback, which this process trusts until the test ends. It keeps each request's head. */
export async function origin(answer, { secure = true, host = 'localhost' } = {}) {
  const requests = [];
  const server = secure ? https.createServer(authority.issue(host)) : http.createServer();
  server.on('request', (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const trusted = tls.getCACertificates();
  tls.setDefaultCACertificates([authority.certificate()]);
  onTestFinished(() => {
    tls.setDefaultCACertificates(trusted);
    server.close().closeAllConnections();
  });
  const { port } = server.address();
  return { url: `${secure ? 'https' : 'http'}://${host}:${port}`, host: `${host}:${port}`, port, requests };
}
