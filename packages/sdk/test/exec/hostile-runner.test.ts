import { PassThrough } from 'node:stream';
import { encodeFrame, FrameReader } from '@hardwall/protocol';
import { expect, test, vi } from 'vitest';
import { Command } from '../../src/exec/command.js';
import { CommandContainer } from '../../src/exec/container.js';
import { makeCommandJob } from '../../src/exec/job.js';
import { Scope } from '../../src/lifecycle/scope.js';
import { Worker } from '../../src/pool/worker.js';

const EXIT = { type: 'exit', exitCode: 0, signal: null, diskFull: false, cpuMs: 1 };

/** Runs a command against a runner that answers each type of request with the given frames. */
async function against(script, request = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const reader = new FrameReader({ headerBytes: Infinity, payloadBytes: Infinity });
  input.on('data', (chunk) => {
    for (const { header } of reader.read(chunk)) {
      for (const [event, payload = ''] of script[header.type] ?? []) {
        output.write(Buffer.concat(encodeFrame({ id: header.id, ...event }, [Buffer.from(payload)])));
      }
    }
  });
  const worker = new Worker({ input, output, ended: new Promise(() => {}), kill() {}, keepAlive() {}, env: {} });
  const release = vi.fn();
  const acquire = async () => new CommandContainer({ worker, release });
  const result = await new Command(new Scope(), makeCommandJob({ command: 'x', ...request }, false), {
    shared: false,
    acquire,
  }).result();
  expect(release).toHaveBeenCalledExactlyOnceWith(false);
  return result;
}

const file = (path, payload = 'x', more = false) => [{ type: 'file', path, more }, payload];
const collecting = (...frames) =>
  against(
    { spawn: [[EXIT]], collect: [...frames, [{ type: 'done' }]] },
    { outputs: ['*'], limits: { transferBytes: 10 } },
  );

test('an honest runner is believed', async () => {
  expect(await collecting(file('a/b'))).toMatchObject({ status: 'ok', files: { 'a/b': Uint8Array.of(120) } });
});

test.for([
  ['a path that climbs', [file('../a')]],
  ['an absolute path', [file('/etc/a')]],
  ['too many bytes', [file('a', 'x'.repeat(11))]],
  ['too many files', Array.from({ length: 10_001 }, (_, at) => file(`f${at}`, ''))],
  ['one file twice', [file('a'), file('a')]],
  ['empty pieces', [file('a', '', true)]],
])('outputs with %s are a violation', async ([, frames]) => {
  expect(await collecting(...frames)).toMatchObject({ status: 'policy-violation', files: {} });
});

test.for([
  ['an unknown id', { ...EXIT, id: 99 }],
  ['an absurd exit code', { ...EXIT, exitCode: 1e6 }],
  ['a call from a command with no tools', { type: 'call', call: 1 }],
  ['an answer that nobody asked for', { type: 'drained', closed: false }],
])('%s is a violation', async ([, event]) => {
  expect((await against({ spawn: [[event]] })).status).toBe('policy-violation');
});

test('too many calls in flight are a violation', async () => {
  const spawn = Array.from({ length: 33 }, (_, at) => [{ type: 'call', call: at + 1 }, '{"path":["hang"],"args":[]}']);
  expect((await against({ spawn }, { tools: { hang: () => new Promise(() => {}) } })).status).toBe('policy-violation');
});

test('a runner that will not kill its command is killed itself', async () => {
  const result = await against(
    { spawn: [[{ type: 'output', stream: 'stdout' }, 'last words']] },
    { limits: { timeoutMs: 50 } },
  );
  expect(result).toMatchObject({ status: 'timeout', stdout: 'last words' });
});

test("the host's own shortage of memory is not the command's", async () => {
  const result = await against({
    spawn: [[{ ...EXIT, exitCode: null, signal: 'SIGKILL', exceededLimit: 'host-memory' }]],
  });
  expect(result).toMatchObject({ status: 'error', error: { name: 'HostOutOfMemoryError' } });
});

test('memory is given in MiB, as it is for a run', async () => {
  const result = await against({ spawn: [[{ ...EXIT, exceededLimit: 'memory' }]] }, { limits: { memoryMb: 64 } });
  expect(result.error.message).toContain('64 MiB');
});
