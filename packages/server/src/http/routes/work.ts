// What the routes that run a program share.

import { invalidOptions } from '@hardwall/protocol';
import type { ExecRequest, LogEntry, NetworkOptions, RunOptions } from '@hardwall/sdk';
import { defined } from '@hardwall/sdk/remote';
import type { ResolvedPolicy } from '../../daemon/policy.js';
import { errorAnswer, resultAnswer, type Answer } from '../answer.js';
import { LiveRun, type Hooks } from '../live-run.js';
import type { Call } from '../route.js';
import { asText } from '../stream.js';
import { readDefinitions, type Definitions } from '../tools/definitions.js';

/** The fields of a body that the SDK does not take as they are. */
export interface Reach {
  tools?: Record<string, { input?: object }>;
  fetch?: boolean;
  packages?: string[];
  network?: NetworkOptions;
}

function requireListed(name: string, asked: readonly string[], listed: readonly string[], setting: string): void {
  const other = asked.find((entry) => !listed.includes(entry));
  if (other === undefined) return;
  throw invalidOptions(
    `${name}: this daemon does not allow ${JSON.stringify(other.slice(0, 300))} over HTTP. It allows ` +
      `${listed.join(', ') || 'none'}; its operator can add to policy.${setting}.`,
  );
}

/** Gives a body as the SDK's options. What would use the daemon's own network or files must be in its policy. */
export function permitted<T extends Reach>(policy: ResolvedPolicy, body: T): object {
  const { tools: _, fetch, ...rest } = body;
  const originOf = (entry: NetworkOptions['allow'][number]): string => {
    const written = typeof entry === 'string' ? entry : entry.origin;
    return URL.parse(written)?.origin ?? written;
  };
  if (fetch && !policy.fetch)
    throw invalidOptions('this daemon does not fetch. Pass the data as input, or ask its operator for policy.fetch.');
  requireListed('packages', rest.packages ?? [], policy.packages, 'packages');
  if (rest.network) {
    if (typeof policy.network !== 'object')
      throw invalidOptions(
        'network: this daemon allows none over HTTP. Its operator can list origins in policy.network.allow.',
      );
    requireListed('network', rest.network.allow.map(originOf), policy.network.allow.map(originOf), 'network.allow');
  }
  return defined({ ...rest, fetch: fetch && policy.fetch });
}

export const toolsOf = ({ tools = {} }: Reach): Promise<Definitions> => readDefinitions(tools);

/** The key under which a live run's last answer is kept. No idempotency key has a space. */
export const resultKey = (runId: string): string => `run ${runId}`;

type Own = Pick<RunOptions, 'signal' | 'tools' | 'approve' | 'onLog'> & Pick<ExecRequest, 'onOutput'>;
type Work = (own: Own) => Promise<{ status: string; logs?: LogEntry[] }>;

/** Performs work that cannot be replayed. With tools, it outlasts this request if it calls one. */
export async function perform(
  call: Call,
  kind: 'program' | 'command',
  tools: Definitions,
  work: Work,
): Promise<Answer> {
  const { caller, exchange, events, signal, service } = call;
  const listen = ({ onLog, onText }: Pick<Hooks, 'onLog' | 'onText'>): Own =>
    kind === 'program' ? { onLog } : { onOutput: asText(onText) };
  if (tools.length === 0) {
    const listeners = events && listen({ onLog: (entry) => events.log(entry), onText: (text) => events.output(text) });
    return resultAnswer(exchange, await work({ signal, ...listeners }));
  }

  const run = new LiveRun();
  const done = run.start(exchange, ({ approve, signal: ended, ...listeners }) =>
    work({ approve, signal: ended, tools: caller.tools.make(tools, ended, run.tool), ...listen(listeners) }),
  );
  const keep = (last: () => Answer): void => {
    caller.liveRuns.delete(run.id);
    if (run.hasPaused) void caller.answers.keep(resultKey(run.id), Promise.resolve(last()));
  };
  caller.liveRuns.set(run.id, run);
  call.outlasting = done.then(
    (answer) => keep(() => answer),
    (error: unknown) => keep(() => errorAnswer(service.explain(error))),
  );
  return run.proceed(call);
}
