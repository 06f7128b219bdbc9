import type { Gateway, Networked } from './gateway.js';
import type { Network } from './network.js';
import type { NetworkOptions } from './types.js';

/** Replaces a validated `network` option with its gateway, so that the secrets go no further than this. */
export function withGateway<T extends { network?: NetworkOptions | undefined }>(given: T): Networked<T> {
  const { network: options, ...rest } = given;
  if (!options) return given;
  let network: Promise<Network> | undefined;
  // Most callers have no network, so they do not load TLS or the certificate library.
  const gateway: Gateway = async () =>
    (await (network ??= import('./network.js').then(({ Network }) => new Network(options)))).open();
  return { ...(rest as T), gateway };
}
