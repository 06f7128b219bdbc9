import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { HardwallError, invalidOptions } from '@hardwall/protocol';
import { identityName } from './options.js';
import type { ServeOptions } from './types.js';

/** Keys are compared as digests, which all have one length, so that timing does not reveal a key's length. */
const digest = (key: string): Buffer => createHash('sha256').update(key).digest();

/** Says who a request is from, or refuses it. */
export class Authenticator {
  readonly #keys: { identity: string; digest: Buffer }[] = [];
  readonly #onConnection: ServeOptions['onConnection'];

  constructor(keys: [identity: string, key: string][], onConnection: ServeOptions['onConnection']) {
    if (keys.length === 0) throw invalidOptions('keys is empty, so nobody could connect. Add a key.');
    for (const [identity, key] of keys) {
      const other = this.#find(key);
      if (other !== undefined && other !== identity) {
        throw invalidOptions(`"${other}" and "${identity}" have the same key. Give each its own.`);
      }
      this.#keys.push({ identity, digest: digest(key) });
    }
    this.#onConnection = onConnection;
  }

  async identify(request: IncomingMessage): Promise<string> {
    const { authorization = '', ...headers } = request.headers;
    const identity = this.#find(/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '');
    if (identity === undefined) {
      throw new HardwallError('UNAUTHORIZED', "the key is missing or wrong. Send the daemon's key as a bearer token.");
    }
    if (!this.#onConnection) return identity;
    const refused = (cause?: unknown): HardwallError =>
      new HardwallError('UNAUTHORIZED', "the daemon's operator refuses this connection.", { cause });
    let verdict: unknown;
    try {
      verdict = await this.#onConnection({ identity, headers, remoteAddress: request.socket.remoteAddress });
    } catch (error) {
      throw refused(error);
    }
    if (!identityName.safeParse(verdict).success) throw refused();
    return verdict as string;
  }

  #find(key: string): string | undefined {
    const given = digest(key);
    return this.#keys.filter((known) => timingSafeEqual(known.digest, given))[0]?.identity;
  }
}
