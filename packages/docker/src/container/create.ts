import { HardwallError } from '@hardwall/protocol/errors';
import type Docker from 'dockerode';
import { post } from '../connect/request.js';
import type { ContainerSettings } from './settings.js';

/** Matches the engine's warnings that it dropped a setting. Other warnings, such as on IP forwarding, are harmless. */
const DROPPED_SETTING = /discarded|does not support|not supported|without swap/i;

export function refuseDroppedLimits({ Warnings }: { Warnings?: string[] | null }): void {
  const dropped = Warnings?.filter((warning) => DROPPED_SETTING.test(warning)) ?? [];
  if (dropped.length > 0) {
    throw new HardwallError(
      'LIMIT_UNENFORCEABLE',
      `the Docker engine dropped a limit: ${dropped.join(' ')} Turn that on in its host's kernel, or use another engine.`,
    );
  }
}

/**
 * Creates a container, and throws if the engine dropped one of its limits. It takes no abort signal on purpose: an
 * aborted request could still create its container after our cleanup had looked for it.
 */
export async function createContainer(docker: Docker, name: string, settings: ContainerSettings): Promise<void> {
  // We bypass dockerode's createContainer(), which discards the warnings and repeats the whole body in the URL.
  refuseDroppedLimits(await post(docker, '/containers/create', { name }, settings));
}
