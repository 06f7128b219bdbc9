import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';

const BEAT_MS = 10_000;
const SILENT_BEATS = 6;

/** Each end pings, and drops a peer that has sent nothing for a minute: a machine that loses power closes no socket. */
export function keepHeartbeat(socket: WebSocket, transport: Socket): void {
  let heard = -1;
  let silent = 0;
  const timer = setInterval(() => {
    // Bytes rather than messages, since one large message may take longer than that.
    // While we have paused the socket, the silence is ours.
    silent = transport.bytesRead === heard && !socket.isPaused ? silent + 1 : 0;
    heard = transport.bytesRead;
    if (silent >= SILENT_BEATS) socket.terminate();
    else socket.ping();
  }, BEAT_MS).unref();
  socket.once('close', () => clearInterval(timer));
}
