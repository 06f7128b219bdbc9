import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import tls from 'node:tls';
import { Tunnel } from '@hardwall/protocol/tunnel';
import { onTestFinished } from 'vitest';
import { commandSettings } from '../../src/exec/tool-calls.js';
import { Lifecycle } from '../../src/lifecycle/lifecycle.js';
import { Scope } from '../../src/lifecycle/scope.js';
import { Network } from '../../src/network/network.js';
import { networkOption } from '../../src/network/option.js';

/** The proxy of one command, with the test in the place of the container. */
export function proxy(options, limits = {}) {
  const events = [];
  const lifecycle = new Lifecycle(new Scope(), commandSettings({ limits, onEvent: (event) => events.push(event) }));
  const { access, serve } = new Network(networkOption.parse(options)).open();
  // Messages arrive in batches with nothing run in between, as the frames of one read do.
  function later(side) {
    const batch = [];
    const deliver = () => batch.splice(0).forEach((sent) => side().receive(...sent));
    return (...sent) => batch.push(sent) === 1 && setImmediate(deliver);
  }
  const guest = new Tunnel({ side: 'inner', accept: (stream) => stream.destroy(), send: later(() => host) });
  const accept = serve(lifecycle, (port) => host.open(port));
  const host = new Tunnel({ side: 'outer', accept, send: later(() => guest) });
  onTestFinished(() => {
    for (const part of [guest, host, lifecycle.dispatcher]) part.close();
  });

  async function tunnel(target) {
    const stream = guest.open();
    stream.write(`CONNECT ${target} HTTP/1.1\r\n\r\n`);
    await once(stream, 'readable');
    stream.read();
    return stream;
  }

  async function secure(target, name = target.split(':')[0]) {
    const socket = await tunnel(target);
    const host = target.split(':')[0];
    const checkServerIdentity = (_, certificate) => tls.checkServerIdentity(host, certificate);
    return tls.connect({ socket, ca: access.certificate, servername: name, checkServerIdentity });
  }

  /** Starts a request as a program would. */
  async function start(text, { name, ...init } = {}) {
    const url = new URL(text);
    const overTls = url.protocol === 'https:';
    const socket = overTls ? await secure(`${url.hostname}:${url.port || 443}`, name) : guest.open();
    const headers = { host: url.host, ...init.headers };
    const path = overTls ? url.pathname + url.search : url.href;
    return httpRequest({ createConnection: () => socket, path, ...init, headers });
  }

  async function send(text, { body, ...init } = {}) {
    const [response] = await once((await start(text, init)).end(body), 'response');
    const bytes = Buffer.concat(await response.toArray());
    const { statusCode: status, statusMessage: reason, headers } = response;
    return { status, reason, headers, bytes, text: bytes.toString() };
  }

  const outcomes = () => lifecycle.dispatcher.records.map(({ outcome }) => outcome);
  return { ...access, open: () => guest.open(), tunnel, secure, start, send, events, outcomes, lifecycle };
}

/** Writes bytes, and gives all that comes back until the proxy ends the connection. */
export function raw(stream, text) {
  return new Promise((resolve) => {
    let seen = '';
    const done = () => resolve(seen);
    stream.on('data', (bytes) => (seen += bytes));
    stream.on('end', done).on('close', done).on('error', done).write(text);
  });
}
