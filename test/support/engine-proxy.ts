import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/**
 * Listens on a Unix socket, and passes each connection on to an engine. `intercept` sees the first bytes of
 * each request, and returns true if it has taken over the connection.
 */
export async function engineProxy(
  path: string,
  intercept: (head: string, client: Socket) => boolean | void | Promise<boolean | void> = () => false,
  engineHost = process.env.DOCKER_HOST!,
) {
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true }, (client) => {
    sockets.add(client);
    client.on('error', () => {});
    client.once('data', async (head) => {
      client.pause();
      if (await intercept(head.toString(), client)) return;
      const engine = connect({ path: engineHost.replace('unix://', ''), allowHalfOpen: true });
      sockets.add(engine);
      engine.on('error', () => client.destroy()).write(head);
      client.pipe(engine).pipe(client);
    });
  });
  await once(server.listen(path), 'listening');
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { host: `unix://${path}`, close, [Symbol.dispose]: close };
}
