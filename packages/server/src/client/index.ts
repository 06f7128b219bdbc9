import { invalidOptions } from '@hardwall/protocol';
import type { ExecDefaults, RunOptions, Sandbox, SandboxOptions } from '@hardwall/sdk';
import { bothListeners, defined, parseOptions, publicSandbox, schemas } from '@hardwall/sdk/remote';
import { z } from 'zod';
import { SOCKET_PATH } from '../wire/messages.js';
import { Channel } from './channel.js';
import { refuseSeccomp } from './commands.js';
import { RemoteExecutor } from './executor.js';

export { HardwallError } from '@hardwall/protocol/errors';

/** Any run option given here is the default for this client's runs. */
export interface ConnectOptions extends RunOptions {
  /** Default: HARDWALL_API_KEY. */
  apiKey?: string | undefined;
  /** Sent with the handshake, for a proxy or for the daemon's `onConnection`. */
  headers?: Record<string, string> | undefined;
  /** Contexts and workspaces outlive the connection and `close()`. Each lasts until it is closed itself, or is idle. */
  keepSessions?: boolean | undefined;
  /** The limits on durable runs, which are kept in the daemon's store. */
  runs?: SandboxOptions['runs'];
  /** Defaults for commands and workspaces. */
  exec?: Omit<ExecDefaults, 'seccomp'> | undefined;
}

const connectOptions = schemas.options({
  ...schemas.runOptions.shape,
  runs: schemas.runsOptions,
  apiKey: z.string(),
  keepSessions: z.boolean(),
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), z.string().regex(/^[\t -~]*$/)),
  exec: schemas.commandOptions.shape.exec,
});

function socketUrl(address: string | URL): URL {
  const url = URL.parse(String(address).trim());
  if (!url || !/^(http|ws)s?:$/.test(url.protocol) || url.username || url.password) {
    throw invalidOptions("connect() takes the daemon's URL, with no credentials in it, such as http://127.0.0.1:7420.");
  }
  // A path is kept, for a proxy that serves the daemon under one.
  url.pathname = url.pathname.replace(/\/$/, '') + SOCKET_PATH;
  url.hash = url.search = '';
  return url;
}

/** A sandbox whose programs run on a daemon. Its tools, `approve`, `fetch` and `check` run in this process. */
export async function connect(url: string | URL, options?: ConnectOptions): Promise<Sandbox> {
  const {
    apiKey = process.env.HARDWALL_API_KEY,
    headers,
    exec,
    keepSessions = false,
    ...defaults
  } = parseOptions(connectOptions, options);
  const key = apiKey?.trim() ?? '';
  if (!/^[!-~]*$/.test(key)) throw invalidOptions('apiKey has a space or a character that no key has.');
  const commandDefaults: ExecDefaults = defined({ ...exec, onEvent: bothListeners(defaults.onEvent, exec?.onEvent) });
  refuseSeccomp(commandDefaults);

  const channel = new Channel(socketUrl(url), { ...headers, authorization: `Bearer ${key}` }, keepSessions);
  const sandbox = publicSandbox(new RemoteExecutor(channel, defaults, commandDefaults), defaults, commandDefaults);
  await channel.connect();
  return sandbox;
}
