// Runs a few built-in programs before the runner reports that it is ready. A container serves only one run, which would
// otherwise pay for compiling every function on its path.

import { encodeFrame, FrameReader, FrameWriter } from '@hardwall/protocol/frames';
import { DEFAULT_LIMITS } from '@hardwall/protocol/limits';
import type { HostMessage, ResultMessage, RunMessage, RunnerMessage } from '@hardwall/protocol/messages';
import { packValue } from '@hardwall/protocol/payload';
import { Writable } from 'node:stream';
import { BusyPoll } from './busy-poll.js';
import { IsolateManager } from './manager.js';
import { GuestIsolate } from './isolate.js';

const { memoryMb, payloadBytes, logBytes, timeoutMs } = DEFAULT_LIMITS;

const PROGRAMS = [
  `const [rows] = await space.echo(input.map((id) => ({ id, name: \`row \${id}\` })));
    function sum(all) { let total = 0; for (const { id } of all) if (id > 0) total += id * 2; return total; }
    try { sum(rows) + 1 } catch (error) { error.message }`,
  `/* Words. */ const seen = new Set(['a', "b"]); // And more.
    for (let at = 0; at < input.length; at++) { if (!seen.has(at) && at !== 1.5) seen.add(input[at]); else continue; }
    if (seen.size < 1) return { count: seen.size, all: [...seen] }
    return seen.size + 1`,
];

/** Builds a request with its keys in the same order as the host's, so that V8 sees the same object shapes. */
function requestFor(code: string): RunMessage {
  const tools = [{ keys: ['space'], members: [{ keys: ['echo'], name: 'space.echo' }] }];
  const switches = {
    fetch: false,
    freezeIntrinsics: false,
    node: false,
    toJSON: false,
    lifetime: 'run',
    last: true,
  } as const;
  const limits = { cpuMs: timeoutMs, memoryMb, payloadBytes, logBytes };
  return {
    type: 'run',
    code,
    modules: {},
    globals: ['input'],
    fileLists: 0,
    packages: [],
    outputs: [],
    tools,
    ...switches,
    limits,
    run: 0,
  };
}

/** Runs one program in an isolate that is then thrown away. This also checks that the runner works. */
async function runWarmUpProgram(code: string): Promise<void> {
  const isolate = new GuestIsolate(memoryMb);
  const { failure } = await new Promise<ResultMessage>((resolve) => {
    const reader = new FrameReader({ headerBytes: Infinity, payloadBytes: Infinity });
    const send = (message: HostMessage, payload: Uint8Array[]): unknown =>
      setImmediate(() => manager.read(Buffer.concat(encodeFrame(message, payload))));
    const caller = new Writable({
      write(chunk: Buffer, _encoding, done): void {
        for (const { header, payload } of reader.read(chunk)) {
          const message = header as RunnerMessage;
          if (message.type === 'call') send({ type: 'reply', call: message.call, ok: true }, [payload]);
          if (message.type === 'result') resolve(message);
        }
        done();
      },
    });
    const manager = new IsolateManager(new FrameWriter(caller), isolate, new BusyPoll(undefined));
    send(requestFor(code), packValue({ text: '[1,2]' }));
  });
  if (failure) throw new Error(`The runner failed its own trial: ${failure.error.message}`);
  isolate.shareCompiledCore();
  isolate.dispose();
}

export async function warmUpRunner(rounds: number): Promise<void> {
  // The leading spaces make each source unique, so that it misses the cache of prepared source.
  for (let round = 0; round < rounds; round++)
    await runWarmUpProgram(' '.repeat(round) + PROGRAMS[round % PROGRAMS.length]);
}
