// Reaches the servers that listen on a container's own loopback.

import { type IncomingMessage, request as httpRequest, type ServerResponse } from 'node:http';
import { type Duplex, pipeline } from 'node:stream';
import type { Dial } from './gateway.js';

/** Gives a stream to the port, or nothing if no server listens there. The runner says which with a first byte. */
export function reach(dial: Dial, port: number): Promise<Duplex | undefined> {
  const stream = dial(port);
  return new Promise((resolve) => {
    stream.once('close', () => resolve(undefined));
    stream.once('readable', () => (stream.read(1) ? resolve(stream) : stream.destroy()));
  });
}

/** Hands a request that came to the proxy back to a server in the same container. */
export function sendInside(server: Duplex, request: IncomingMessage, url: URL, response: ServerResponse): void {
  const { method, rawHeaders: headers } = request;
  const sent = httpRequest({ createConnection: () => server, method, path: url.pathname + url.search, headers });
  sent.on('error', () => response.destroy());
  sent.on('response', (answer) => {
    try {
      pipeline(answer, response.writeHead(answer.statusCode!, answer.rawHeaders), () => {});
    } catch {
      response.destroy();
    }
  });
  response.once('close', () => server.destroy());
  request.pipe(sent);
}
