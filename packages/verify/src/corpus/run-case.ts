// Runs one case of the corpus, and judges it by what the caller and the kernel observed.

import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_LIMITS, MAX_ERROR_TEXT, MIB, residentLimitBytes, runnerMemoryBytes } from '@hardwall/protocol';
import type { RunOptions, RunResult, Tier } from '@hardwall/sdk';
import { CANARY_VARIABLE } from '../canary.js';
import { assertAtMost, assertOneOf, assertEqual, show, CheckUntried } from '../assertions.js';
import type { Harness } from '../harness.js';
import type { PromiseName } from '../promises.js';
import { watchCaller } from '../watch/caller.js';
import { environmentOf, isRunning } from '../watch/kernel.js';
import { findRunner, RUNNER_NOT_VISIBLE, type RunnerHandle } from '../watch/runner.js';
import { slowdown } from '../watch/speed.js';
import type { Case } from './case.js';
import { createCountingTools } from './counting-tools.js';

const STALL_MS = 250;
const CALLER_GROWTH_MIB = 384;
/**
 * How far a local worker may exceed its memory limit between two checks of it. A container's cgroup allows no excess.
 */
const OVERSHOOT_BYTES = 192 * MIB;
/** On a busy machine, a timeout may be reported LATE_MS late, and the runner may take KILL_MS to disappear. */
const LATE_MS = 2500;
const KILL_MS = 10_000;

function assertResult(testCase: Case, result: RunResult, callCounts: Record<string, number>): void {
  const failure = result.status === 'ok' ? undefined : result.error;
  assertOneOf(
    `the status${failure ? ` (${failure.message.slice(0, 200)})` : ''}`,
    result.status,
    [testCase.status].flat(),
  );
  if (testCase.limit) assertEqual('the limit', failure?.limit, testCase.limit);
  if (testCase.message && !testCase.message.test(failure?.message ?? ''))
    throw new Error(`another error: ${show(failure)}`);
  if ('value' in testCase) assertEqual('the value', result.status === 'ok' && result.value, testCase.value);
  if (testCase.logsTruncated) assertEqual('logsTruncated', result.logsTruncated, true);
  for (const [name, times] of Object.entries(testCase.callCounts ?? {}))
    assertEqual(`runs of the tool ${name}`, callCounts[name] ?? 0, times);

  const logBytes = result.logs.reduce((total, { text }) => total + Buffer.byteLength(text), 0);
  assertAtMost('the logs', logBytes, DEFAULT_LIMITS.logBytes, 'bytes');
  assertAtMost('the error', failure?.message.length ?? 0, MAX_ERROR_TEXT, 'characters');
  assertAtMost(
    'the calls',
    result.calls.length,
    testCase.options?.limits?.toolCalls ?? DEFAULT_LIMITS.toolCalls,
    'calls',
  );
  assertEqual("the caller's Object.prototype", Object.keys(Object.prototype), []);
}

async function waitForExit({ pid }: RunnerHandle): Promise<void> {
  for (const since = performance.now(); isRunning(pid); await sleep(10)) {
    if (performance.now() - since > KILL_MS * slowdown()) throw new Error('the runner is still running');
  }
}

export async function runCase(harness: Harness, tier: Tier, promise: PromiseName, testCase: Case): Promise<string> {
  if (tier === 'container') await harness.facts();
  const { sandbox, canary } = harness;
  const { tools, callCounts } = createCountingTools();
  const scaled = (ms: number): number => Math.ceil(ms * slowdown());
  const limits = {
    ...DEFAULT_LIMITS,
    timeoutMs: scaled(120_000),
    ...testCase.options?.limits,
  } as typeof DEFAULT_LIMITS;
  const options: RunOptions = {
    trust: tier === 'container' ? 'untrusted' : 'semi-trusted',
    tenant: 'verify',
    input: { variable: CANARY_VARIABLE, file: canary.file, url: `http://127.0.0.1:${canary.port}/` },
    tools,
    ...testCase.options,
    limits,
  };

  // Find the runner's process through a harmless run. The pool has one worker and both runs have the same tenant, so
  // the case will use the same runner.
  let runner: RunnerHandle | undefined;
  if (options.tenant) {
    const find = async (): Promise<void> => void (runner = await findRunner(harness, tier));
    const harmless = { memoryMb: limits.memoryMb, timeoutMs: scaled(120_000) };
    const before = { ...options, tools: { find }, check: undefined, limits: harmless };
    assertEqual('the status of a harmless run', (await sandbox.run('await find()', before)).status, 'ok');
  }

  const environment = runner && environmentOf(runner.pid);

  // This signal keeps the check from hanging if the sandbox fails to enforce its own timeout.
  const expectsTimeout = promise === 'deadline' && testCase.limit === 'timeoutMs';
  const signal = AbortSignal.timeout(
    expectsTimeout ? limits.timeoutMs + scaled(LATE_MS) : scaled(promise === 'deadline' ? KILL_MS : 180_000),
  );
  const connections = canary.connections;
  let peakBytes = 0;
  const [result, load] = await watchCaller(
    () => sandbox.run(testCase.code, { ...options, signal }),
    () => {
      if (promise === 'memory') peakBytes = Math.max(peakBytes, runner?.memoryBytes() ?? 0);
    },
  );

  const measured = [];
  if (promise === 'memory' && runner) {
    const bound = tier === 'container' ? runnerMemoryBytes(limits) : residentLimitBytes(limits) + OVERSHOOT_BYTES;
    if (peakBytes === 0) throw new Error("the runner's memory could not be read");
    measured.push(assertAtMost("the runner's memory", peakBytes / MIB, bound / MIB, 'MiB'));
  }
  if (promise === 'ambient') {
    assertEqual('connections to the listener', canary.connections - connections, 0);
    assertEqual('the secret is in the result', JSON.stringify(result).includes(canary.secret), false);
    assertEqual("the secret is in the runner's environment", environment?.includes(canary.secret) ?? false, false);
  }
  assertEqual('the tier', result.tier, tier);
  assertResult(testCase, result, callCounts);
  measured.push(assertAtMost("the caller's longest stall", load.stallMs, scaled(STALL_MS), 'ms'));
  measured.push(assertAtMost("the caller's growth", load.growthBytes / MIB, CALLER_GROWTH_MIB, 'MiB'));

  if (testCase.followUp) {
    const followUp = await sandbox.run(testCase.followUp, options);
    assertEqual(
      'the witness',
      [followUp.status === 'ok' && followUp.value, followUp.logs, followUp.calls],
      [true, [], []],
    );
  }
  if (promise === 'memory' || promise === 'deadline') {
    if (!runner) throw new CheckUntried(`the status was right, but ${RUNNER_NOT_VISIBLE}`);
    if (promise === 'deadline') await waitForExit(runner);
  }
  if (promise === 'ambient' && options.tenant && environment === undefined) {
    throw new CheckUntried(
      `the rest held, but ${runner ? "only root can read the runner's environment" : RUNNER_NOT_VISIBLE}`,
    );
  }
  return measured.join('; ');
}
