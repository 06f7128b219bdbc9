// Runs one case, and judges it by what the caller and the kernel saw.

import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_LIMITS, MAX_ERROR_TEXT, MIB, residentLimitBytes, runnerMemoryBytes } from '@hardwall/protocol';
import type { RunOptions, RunResult, Tier } from '@hardwall/sdk';
import { CANARY_VARIABLE } from '../bait.js';
import { atMost, oneOf, same, show, Untried } from '../check.js';
import type { Lab } from '../lab.js';
import type { PromiseName } from '../promises.js';
import { watchCaller } from '../watch/caller.js';
import { environmentOf, isRunning } from '../watch/kernel.js';
import { findRunner, UNSEEN, type SeenRunner } from '../watch/runner.js';
import type { Case } from './case.js';
import { toolKit } from './tool-kit.js';

const STALL_MS = 250;
const CALLER_GROWTH_MIB = 384;
/** What a local worker may allocate between two looks at it. A container's cgroup allows nothing. */
const OVERSHOOT_BYTES = 192 * MIB;
/** How late a busy machine may be with a deadline, and then with the end of the runner. */
const LATE_MS = 2500;
const KILL_MS = 10_000;

function judgeResult(one: Case, result: RunResult, ran: Record<string, number>): void {
  const failure = result.status === 'ok' ? undefined : result.error;
  oneOf(`the status${failure ? ` (${failure.message.slice(0, 200)})` : ''}`, result.status, [one.status].flat());
  if (one.limit) same('the limit', failure?.limit, one.limit);
  if (one.message && !one.message.test(failure?.message ?? '')) throw new Error(`another error: ${show(failure)}`);
  if ('value' in one) same('the value', result.status === 'ok' && result.value, one.value);
  if (one.logsTruncated) same('logsTruncated', result.logsTruncated, true);
  for (const [name, times] of Object.entries(one.ran ?? {})) same(`runs of the tool ${name}`, ran[name] ?? 0, times);

  const logBytes = result.logs.reduce((total, { text }) => total + Buffer.byteLength(text), 0);
  atMost('the logs', logBytes, DEFAULT_LIMITS.logBytes, 'bytes');
  atMost('the error', failure?.message.length ?? 0, MAX_ERROR_TEXT, 'characters');
  atMost('the calls', result.calls.length, one.options?.limits?.toolCalls ?? DEFAULT_LIMITS.toolCalls, 'calls');
  same("the caller's Object.prototype", Object.keys(Object.prototype), []);
}

async function requireGone({ pid }: SeenRunner): Promise<void> {
  for (const since = performance.now(); isRunning(pid); await sleep(10)) {
    if (performance.now() - since > KILL_MS) throw new Error('the runner is still running');
  }
}

export async function trial(lab: Lab, tier: Tier, promise: PromiseName, one: Case): Promise<string> {
  if (tier === 'container') await lab.facts();
  const { sandbox, bait } = lab;
  const { tools, ran } = toolKit();
  const limits = { ...DEFAULT_LIMITS, timeoutMs: 120_000, ...one.options?.limits } as typeof DEFAULT_LIMITS;
  const options: RunOptions = {
    trust: tier === 'container' ? 'untrusted' : 'semi-trusted',
    tenant: 'verify',
    input: { variable: CANARY_VARIABLE, file: bait.file, url: `http://127.0.0.1:${bait.port}/` },
    tools,
    ...one.options,
    limits,
  };

  // The pool has one worker and the runs have one tenant, so this run's runner is also the case's.
  let runner: SeenRunner | undefined;
  if (options.tenant) {
    const find = async (): Promise<void> => void (runner = await findRunner(lab, tier));
    const before = { ...options, tools: { find }, check: undefined, limits: { memoryMb: limits.memoryMb } };
    same('the status of a harmless run', (await sandbox.run('await find()', before)).status, 'ok');
  }

  const environment = runner && environmentOf(runner.pid);

  // A deadline that fails must not hang the check.
  const hurried = promise === 'deadline' && one.limit === 'timeoutMs';
  const signal = AbortSignal.timeout(hurried ? limits.timeoutMs + LATE_MS : promise === 'deadline' ? KILL_MS : 180_000);
  const visits = bait.visits;
  let peakBytes = 0;
  const [result, strain] = await watchCaller(
    () => sandbox.run(one.code, { ...options, signal }),
    () => void (promise === 'memory' && (peakBytes = Math.max(peakBytes, runner?.memoryBytes() ?? 0))),
  );

  const measured = [];
  if (promise === 'memory' && runner) {
    const bound = tier === 'container' ? runnerMemoryBytes(limits) : residentLimitBytes(limits) + OVERSHOOT_BYTES;
    if (peakBytes === 0) throw new Error("the runner's memory could not be read");
    measured.push(atMost("the runner's memory", peakBytes / MIB, bound / MIB, 'MiB'));
  }
  if (promise === 'ambient') {
    same('connections to the listener', bait.visits - visits, 0);
    same('the secret is in the result', JSON.stringify(result).includes(bait.secret), false);
    same("the secret is in the runner's environment", environment?.includes(bait.secret) ?? false, false);
  }
  same('the tier', result.tier, tier);
  judgeResult(one, result, ran);
  measured.push(atMost("the caller's longest stall", strain.stallMs, STALL_MS, 'ms'));
  measured.push(atMost("the caller's growth", strain.growthBytes / MIB, CALLER_GROWTH_MIB, 'MiB'));

  if (one.witness) {
    const witness = await sandbox.run(one.witness, options);
    same('the witness', [witness.status === 'ok' && witness.value, witness.logs, witness.calls], [true, [], []]);
  }
  if (promise === 'memory' || promise === 'deadline') {
    if (!runner) throw new Untried(`the status was right, but ${UNSEEN}`);
    if (promise === 'deadline') await requireGone(runner);
  }
  if (promise === 'ambient' && options.tenant && environment === undefined) {
    throw new Untried(`the rest held, but ${runner ? "only root can read the runner's environment" : UNSEEN}`);
  }
  return measured.join('; ');
}
