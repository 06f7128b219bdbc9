// A client's ends of the tunnels to its containers. The proxy and the forwarded port are here, and the daemon relays.

import { Tunnel, type TunnelOptions } from '@hardwall/protocol/tunnel';
import type { OpenPorts } from '@hardwall/sdk/remote';
import type { Channel, OpenRequest, RequestOptions } from './channel.js';

export function tunnelOver(request: OpenRequest, accept: TunnelOptions['accept']): Tunnel {
  const send: TunnelOptions['send'] = (message, bytes) =>
    request.send({ type: 'stream', id: request.id, message }, bytes && [{ text: '', bytes }]);
  return new Tunnel({ side: 'outer', send, accept });
}

/** The request stays open until it is cancelled, or its workspace ends. */
export function remotePorts(channel: Channel, workspace: string): Promise<OpenPorts> {
  const controller = new AbortController();
  const opened = Promise.withResolvers<OpenPorts>();
  let tunnel: Tunnel | undefined;
  const onEvent: RequestOptions['onEvent'] = (event, [value], request) => {
    if (event.type === 'stream') return tunnel?.receive(event.message, value?.bytes);
    const own = (tunnel ??= tunnelOver(request, (stream) => stream.destroy()));
    opened.resolve({ dial: (port) => own.open(port), close: () => controller.abort(), closed });
  };
  const closed = channel
    .request({ op: 'ports', workspace }, { signal: controller.signal, onEvent })
    .catch(opened.reject)
    .then(() => tunnel?.close());
  return opened.promise;
}
