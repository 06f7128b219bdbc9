import { HardwallError } from '@hardwall/protocol/errors';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import type { ContainerSettings } from './settings.js';

/** How the engine words a setting that it has dropped. Its other warnings (on IP forwarding, say) are harmless. */
const DROPPED_SETTING = /discarded|does not support|not supported|without swap/i;

/** Takes no signal: a request that is abandoned may still make its container, after we have looked for it. */
export async function createContainer(docker: Docker, name: string, settings: ContainerSettings): Promise<void> {
  // dockerode's own createContainer() throws the warnings away, and repeats the whole body in the URL.
  const { Warnings } = await request(
    (abortSignal) =>
      new Promise<{ Warnings?: string[] | null }>((resolve, reject) => {
        const options = {
          path: '/containers/create?',
          method: 'POST',
          options: { _query: { name }, _body: settings },
          statusCodes: { 200: true, 201: true },
          abortSignal,
        };
        docker.modem.dial(options, (error, reply) => (error ? reject(error) : resolve(reply as object)));
      }),
  );
  const dropped = Warnings?.filter((warning) => DROPPED_SETTING.test(warning)) ?? [];
  if (dropped.length > 0) {
    throw new HardwallError(
      'LIMIT_UNENFORCEABLE',
      `the Docker engine dropped a limit: ${dropped.join(' ')} Turn that on in its host's kernel, or use another engine.`,
    );
  }
}
