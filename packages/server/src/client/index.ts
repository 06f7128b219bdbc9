import type { ExecDefaults, RunOptions, Sandbox, SandboxStats } from '@hardwall/sdk';
import { defined, execSchemas, execToolTable, invalidOptions, options as optionsOf } from '@hardwall/sdk/remote';
import { parseOptions, schemas, withDefaults } from '@hardwall/sdk/remote';
import { z } from 'zod';
import { SOCKET_PATH } from '../wire/messages.js';
import { WARM_KEYS } from '../wire/operations.js';
import { Channel } from './channel.js';
import { commandProgram, refuseSeccomp } from './commands.js';
import { pick, runProgram } from './program.js';
import { Runs } from './runs.js';
import { openWorkspace } from './workspace.js';

export { HardwallError } from '@hardwall/protocol/errors';

/** Any run option given here is the default for this client's runs. */
export interface ConnectOptions extends RunOptions {
  /** Default: HARDWALL_API_KEY. */
  apiKey?: string | undefined;
  /** Sent with the handshake, for a proxy or for the daemon's `onConnection`. */
  headers?: Record<string, string> | undefined;
  /** Defaults for commands and workspaces. */
  exec?: Omit<ExecDefaults, 'seccomp'> | undefined;
}

const connectOptions = optionsOf({
  ...schemas.runOptions.shape,
  apiKey: z.string(),
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), z.string().regex(/^[\t -~]*$/)),
  exec: execSchemas.commandOptions.shape.exec,
});

const NO_WORKERS = { idle: 0, busy: 0, starting: 0, stopping: 0, parked: 0, queued: 0 };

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
  const { apiKey = process.env.HARDWALL_API_KEY, headers, exec, ...defaults } = parseOptions(connectOptions, options);
  const key = apiKey?.trim() ?? '';
  if (!/^[!-~]*$/.test(key)) throw invalidOptions('apiKey has a space or a character that no key has.');
  const commandDefaults: ExecDefaults = defined(exec);
  refuseSeccomp(commandDefaults);
  execToolTable(commandDefaults);

  const channel = new Channel(socketUrl(url), { ...headers, authorization: `Bearer ${key}` });
  const runs = new Runs(channel, defaults);
  await channel.connect();

  async function warm(target?: Parameters<Sandbox['warm']>[0]): Promise<void> {
    if (typeof target === 'object') {
      const given = withDefaults(commandDefaults, parseOptions(execSchemas.warmTarget, target));
      refuseSeccomp(given);
      return channel.ask({ op: 'warm', target: pick(given, WARM_KEYS) });
    }
    return channel.ask({ op: 'warm', target: target ?? (defaults.trust === 'untrusted' ? 'container' : undefined) });
  }

  async function stats(): Promise<SandboxStats> {
    if (!channel.closed) return channel.ask({ op: 'stats' });
    return { isolates: { ...NO_WORKERS }, containers: { ...NO_WORKERS }, queued: 0, sessions: 0, workspaces: 0 };
  }

  const close = (): Promise<void> => channel.close();
  return {
    run: ((code: string, given?: RunOptions) => runs.run(code, given)) as Sandbox['run'],
    exec: async (given) =>
      runProgram(channel, commandProgram(withDefaults(commandDefaults, parseOptions(execSchemas.execRequest, given)))),
    workspace: (given) => openWorkspace(channel, commandDefaults, given),
    context: (given) => runs.context(given),
    invoke: (executionId, path, args) => runs.invoke(executionId, path, args),
    warm,
    stats,
    close,
    [Symbol.asyncDispose]: close,
  };
}
