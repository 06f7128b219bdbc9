// Each fault, at each stage of a run, beside runs that must come to no harm.

import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSandbox, HardwallError, tool } from 'hardwall';
import { beforeAll, describe, expect, test } from 'vitest';
import { containersOf, dockerAt, engineOfFile, patiently, startOwner } from '../docker/support.js';
import { containerTest } from '../support/engine.js';
import { childrenOf, isRunning, runnersOf } from '../support/processes.js';
import { rounds } from './support.js';

const STAGES = ['starting', 'computing', 'approval', 'tool', 'check'];
const long = { timeout: 300_000, repeats: rounds - 1 };
const PROGRAM = `
  console.log("computing");
  await new Promise((done) => setTimeout(done, 30));
  return await pay(input)`;

/** A run with one effect. `reach` is awaited at each stage. It travels as text to an owner, so it stands alone. */
function payment(sandbox, tool, code, input, reach, signal) {
  const paid = [];
  const settled = sandbox
    .run(code, {
      input,
      signal,
      limits: { timeoutMs: 120_000 },
      onLog: () => reach('computing'),
      approve: async () => {
        await reach('approval');
        return true;
      },
      tools: {
        pay: tool({
          needsApproval: true,
          run: async (id) => {
            paid.push(id);
            await reach('tool');
            return id;
          },
        }),
      },
      check: async () => {
        await reach('check');
        return true;
      },
    })
    .catch((error) => error);
  void reach('starting');
  return settled.then((outcome) => ({ input, outcome, paid }));
}

function judge({ input, outcome, paid }, endings) {
  expect([[], [input]]).toContainEqual(paid);
  expect(endings).toContain(outcome instanceof HardwallError ? outcome.code : outcome.status);
  if (outcome.status === 'ok') expect([outcome.value, paid]).toEqual([input, [input]]);
  if (paid.length > 0) expect(outcome.calls).toMatchObject([{ outcome: expect.stringMatching(/^(ok|unknown)$/) }]);
  if (outcome.retryable) expect(paid).toEqual([]);
}

/** Strikes once, at a stage of the first run. The others are running or queued. */
async function strike(sandbox, stage, fault, signal?) {
  let struck;
  // A little later in each round, so that rounds meet different races.
  const reach = (now) => now === stage && (struck ??= sleep(Math.random() * (rounds > 1 ? 40 : 1)).then(fault));
  const runs = await Promise.all([
    payment(sandbox, tool, PROGRAM, 'victim', reach, signal),
    ...['second', 'third'].map((input) => payment(sandbox, tool, PROGRAM, input, () => {})),
  ]);
  expect(struck).toBeDefined();
  await struck;
  return runs;
}

function held() {
  const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  return { descriptors: readdirSync('/proc/self/fd').length, timers, children: childrenOf(process.pid, '.cjs').length };
}

async function expectNothingLeft(before, host?) {
  const grown = () => Object.entries(held()).filter(([kind, count]) => count > before[kind]);
  for (let tries = 0; grown().length > 0 && tries < 200; tries++) await sleep(50);
  expect(grown()).toEqual([]);
  expect(childrenOf(process.pid, 'reaper.js')).toEqual([]);
  if (host) expect(await containersOf(process.pid, { host })).toEqual([]);
}

async function killWorkers(trust) {
  if (trust === 'semi-trusted') return runnersOf().forEach((pid) => process.kill(pid, 'SIGKILL'));
  const docker = await dockerAt();
  const running = await containersOf(process.pid, { all: false });
  await Promise.allSettled(running.map(({ Id }) => docker.getContainer(Id).kill()));
}

describe.runIf(process.platform === 'linux').for(['semi-trusted', 'untrusted'])('%s', (trust) => {
  const each = (trust === 'untrusted' ? containerTest : test).for(STAGES);
  const host = trust === 'untrusted' ? process.env.DOCKER_HOST : undefined;
  const open = () => createSandbox({ trust, tenant: 'faults', pool: { isolates: 2, containers: 2 } });

  // Node keeps a few descriptors from its first child process onwards.
  beforeAll(async () => {
    await using sandbox = createSandbox();
    await sandbox.run('1');
  });

  each(
    'a kill of its workers, a cancel and a close each settle every call, and leave nothing: %s',
    long,
    async (stage) => {
      const before = held();
      await using sandbox = open();

      const controller = new AbortController();
      const [victim, ...others] = await strike(sandbox, stage, () => controller.abort(), controller.signal);
      judge(victim, ['cancelled']);
      for (const other of others) judge(other, ['ok']);

      for (const run of await strike(sandbox, stage, () => killWorkers(trust)))
        judge(run, ['ok', 'WORKER_CRASHED', 'RUNNER_UNAVAILABLE']);
      // After a start that was killed, the pool backs off for a moment.
      await expect.poll(() => sandbox.run('1').catch((error) => error), patiently).toMatchObject({ value: 1 });

      const [closed, ...rest] = await strike(sandbox, stage, () => sandbox.close());
      judge(closed, ['SANDBOX_CLOSED']);
      for (const other of rest) judge(other, ['ok', 'SANDBOX_CLOSED']);
      await expectNothingLeft(before, process.env.DOCKER_HOST);
    },
  );

  each('a kill of the owner leaves no runner: %s', long, async (stage) => {
    const { child, nextLine } = startOwner(`
      import { tool } from 'hardwall';
      const sandbox = createSandbox({ trust: '${trust}', pool: { isolates: 1, containers: 1 } });
      const reach = (now) => now === '${stage}' && new Promise(() => console.log(now));
      await (${payment})(sandbox, tool, ${JSON.stringify(PROGRAM)}, 1, reach);
      setTimeout(() => {}, 60_000);`);
    expect(await nextLine()).toBe(stage);
    // Until there is something to leave behind.
    const children = () => childrenOf(child.pid, host ? 'reaper.js' : 'main.cjs');
    await expect
      .poll(async () => (host ? await containersOf(child.pid) : children()).length, patiently)
      .toBeGreaterThan(0);
    const pids = children();
    child.kill('SIGKILL');
    await expect.poll(() => pids.filter(isRunning), patiently).toEqual([]);
    if (host) expect(await containersOf(child.pid)).toEqual([]);
  });
});

const ownEngine = engineOfFile();

containerTest.for(STAGES)(
  'a halt of the engine settles every call, and leaves nothing: %s',
  long,
  async (stage, { skip }) => {
    const engine = await ownEngine(skip);
    const { host } = engine;
    await using sandbox = createSandbox({
      trust: 'untrusted',
      tenant: 'faults',
      docker: { host },
      pool: { containers: 2 },
    });
    await sandbox.run('1');
    const runs = await strike(sandbox, stage, () => engine.halt()).finally(() => engine.start());
    for (const run of runs) judge(run, ['ok', 'WORKER_CRASHED', 'DOCKER_UNAVAILABLE', 'RUNNER_UNAVAILABLE']);
    await sandbox.close();
    expect(await containersOf(process.pid, { host })).toEqual([]);
  },
);
