import { randomUUID } from 'node:crypto';
import { MIB } from '@hardwall/protocol';
import { callerTransport } from '../fetch/caller-transport.js';
import { networkTransport } from '../fetch/network-transport.js';
import { defined } from '../options/parse.js';
import { Authority } from './authority.js';
import type { OpenGateway } from './gateway.js';
import { Proxy, type ProxySettings } from './proxy.js';
import { Rules, type Rule } from './rules.js';
import { Secrets } from './secrets.js';
import type { NetworkOptions } from './types.js';

const DEFAULT_LIMITS = { bytes: 4096 * MIB, connections: 128 };

/** One `network` option, with its authority and its placeholders. The commands of a workspace share one. */
export class Network {
  readonly #id = randomUUID();
  readonly #settings: ProxySettings;

  /** The options have been validated, which turns each entry of `allow` into a rule. */
  constructor({ allow, secrets = {}, fetch, limits }: NetworkOptions) {
    const rules = new Rules(allow as Rule[]);
    this.#settings = {
      rules,
      secrets: new Secrets(secrets),
      authority: new Authority(),
      send: fetch ? callerTransport(fetch) : networkTransport({ allow: rules.origins }, { verbatim: true }),
      sendsToCaller: fetch !== undefined,
      limits: { ...DEFAULT_LIMITS, ...(defined(limits) as Partial<typeof DEFAULT_LIMITS>) },
    };
  }

  open(): OpenGateway {
    const { authority, rules, secrets } = this.#settings;
    const { placeholders } = secrets;
    return {
      access: { id: this.#id, certificate: authority.certificate(), placeholders, direct: rules.direct },
      serve: (lifecycle, dial) => new Proxy(this.#settings, lifecycle, dial).accept,
    };
  }
}
