import { tool } from 'hardwall';
import { expect } from 'vitest';
import { z } from 'zod';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

const box = useCommands();
const pay = tool({ input: z.object({ cents: z.coerce.number() }), needsApproval: true, run: ({ cents }) => cents });

onBothTiers(({ test, sandbox }) => {
  test('events tell what ran and what each tool was given, and a listener cannot change the run', async () => {
    const events = [];
    const onEvent = (event) => {
      events.push(structuredClone(event));
      if (event.args?.[0]?.cents) event.args[0].cents = 999;
      if (event.type === 'return') throw new Error('This listener is broken.');
    };
    const code = `await pay('wrong').catch(() => {}); await pay({ cents: '5' })`;
    const { value, runId, calls } = await sandbox.run(code, { tools: { pay }, approve: () => true, onEvent });
    const [wrong, right] = calls.map(({ id }) => ({ runId, callId: id, name: 'pay' }));
    expect(value).toBe(5);
    expect(events).toMatchObject([
      { type: 'start', runId, code, time: expect.any(Date) },
      { type: 'call', ...wrong, args: ['wrong'] },
      { type: 'return', ...wrong, error: { name: 'ToolInputError' } },
      { type: 'call', ...right, args: [{ cents: 5 }] },
      { type: 'approval', ...right, approved: true },
      { type: 'return', ...right, value: 5 },
      { type: 'end', runId, status: 'ok' },
    ]);
  });

  test('a tool with no run, and a runId, need a durable run', async () => {
    const ask = tool({ description: 'Asks a person.' });
    expect((await sandbox.run('await ask()', { tools: { ask } })).error.message).toContain('has to be durable');
    await expect(sandbox.run('1', { runId: 'a' })).rejects.toThrow('Add durable: true');
    await expect(sandbox.context({ durable: true })).rejects.toThrow('durable is not an option');
  });
});

containerTest.for([false, true])(
  "a sandbox's listener hears of all its work, beside a call's own: remote %s",
  async (remote) => {
    const [all, own] = [[], []];
    const onEvent = ({ type }) => own.push(type);
    await using sandbox = leakChecked({ exec: { image: box.image }, onEvent: (event) => all.push(event) }, remote);
    await using context = await sandbox.context();
    await using workspace = await sandbox.workspace();
    const results = [
      await context.run('1', { onEvent }),
      await workspace.exec({
        command: 'hardwall-tool',
        args: ['echo', '2'],
        tools: { echo: (value) => value },
        onEvent,
      }),
    ];
    expect(own).toEqual(['start', 'end', 'start', 'call', 'return', 'end']);
    expect(all.map(({ type }) => type)).toEqual(own);
    expect(all.filter(({ type }) => type === 'start')).toMatchObject([
      { runId: results[0].runId, code: '1' },
      { runId: results[1].runId, command: 'hardwall-tool', args: ['echo', '2'] },
    ]);
  },
);
