import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { splice } from '@hardwall/protocol/tunnel';
import type { OpenWorkspace } from '../executor.js';
import { reach } from './inside.js';
import type { ForwardedPort } from './types.js';

/** Listens on this process's loopback, and carries each connection to a port in the workspace. */
export async function forwardPort(workspace: OpenWorkspace, inner: number): Promise<ForwardedPort> {
  const ports = await workspace.ports();
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, async (socket) => {
    sockets.add(socket.on('error', () => {}).once('close', () => sockets.delete(socket)));
    const stream = await reach(ports.dial, inner);
    if (stream) splice(socket, stream);
    else socket.destroy();
  });
  const stopped = new Promise((resolve) => server.once('close', resolve));
  // An error in accepting one connection leaves the listener working.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening').catch((error: unknown) => {
    ports.close();
    throw error;
  });

  const { port } = server.address() as AddressInfo;
  const close = async (): Promise<void> => {
    ports.close();
    server.close();
    for (const socket of sockets) socket.destroy();
    await stopped;
  };
  void ports.closed.then(close);
  return { url: `http://127.0.0.1:${port}`, port, close, [Symbol.asyncDispose]: close };
}
