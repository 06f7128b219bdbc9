import type { CommandContainer } from '../exec/container.js';
import type { OpenWorkspace } from '../executor.js';
import { ContainerTunnel } from '../network/container-tunnel.js';
import type { Dial } from '../network/gateway.js';
import type { Session } from '../sessions/session.js';

/** Gives the function that opens a way to a workspace's ports. The workspace is in use while a stream is open. */
export function workspacePorts(session: Session, container: CommandContainer): OpenWorkspace['ports'] {
  const open = new Set<() => void>();
  session.onEnd(() => open.forEach((close) => close()));
  return () =>
    session.use(async () => {
      const tunnel = new ContainerTunnel(container);
      const closed = Promise.withResolvers<void>();
      const close = (): void => {
        open.delete(close);
        tunnel.close();
        closed.resolve();
      };
      const dial: Dial = (port) => {
        const stream = tunnel.dial(port);
        session.use(() => new Promise((resolve) => stream.once('close', resolve))).catch(() => {});
        return stream;
      };
      open.add(close);
      return { dial, close, closed: closed.promise };
    });
}
