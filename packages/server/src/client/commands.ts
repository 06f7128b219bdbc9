import { MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import type { ExecDefaults, ExecRequest, ExecResult, OutputChunk, SpawnedCommand } from '@hardwall/sdk';
import { execToolTable, invalidOptions, LiveOutput, notify, resolveExecLimits } from '@hardwall/sdk/remote';
import { EXEC_KEYS } from '../wire/operations.js';
import type { Channel } from './channel.js';
import { pick, runProgram, toolNames, type Program } from './program.js';

/** The most of a spawned command's input that goes in one message. */
const STDIN_CHUNK_BYTES = 1024 * 1024;

export function refuseSeccomp({ seccomp }: Pick<ExecDefaults, 'seccomp'>): void {
  if (seccomp !== undefined) throw invalidOptions('a daemon takes no seccomp profile from a client. Leave it out.');
}

export function commandProgram(request: ExecRequest, workspace?: string, op: 'exec' | 'spawn' = 'exec'): Program {
  refuseSeccomp(request);
  const { approve, check, signal, onOutput } = request;
  const table = execToolTable(request);
  const limits = { ...resolveExecLimits(request).run, payloadBytes: 4 * MAX_TOOL_MESSAGE_BYTES };
  const described = { request: pick(request, EXEC_KEYS), tools: toolNames(table.manifest) };
  return {
    operation: { op, workspace: workspace!, ...described, live: op === 'spawn' || onOutput !== undefined },
    authority: { table, approve, fetch: undefined, limits },
    check: check as Program['check'],
    signal,
    onOutput: (chunk) => notify('onOutput', onOutput, chunk),
  };
}

export async function spawn(channel: Channel, request: ExecRequest, workspace: string): Promise<SpawnedCommand> {
  const program = commandProgram(request, workspace, 'spawn');
  const outputs = { stdout: new LiveOutput(), stderr: new LiveOutput() };
  const killer = new AbortController();
  const spawned = Promise.withResolvers<number>();
  const result = runProgram<ExecResult>(channel, {
    ...program,
    signal: request.signal ? AbortSignal.any([request.signal, killer.signal]) : killer.signal,
    onSpawned: spawned.resolve,
    onOutput: (chunk: OutputChunk) => (outputs[chunk.stream].push(chunk.bytes), program.onOutput!(chunk)),
  });
  let running = true;
  const settled = result.catch(spawned.reject).then(() => {
    running = false;
    outputs.stdout.end();
    outputs.stderr.end();
  });
  const id = await spawned.promise;

  const send = async (bytes?: Uint8Array): Promise<boolean> =>
    running && channel.ask<boolean>({ op: 'stdin', request: id }, { data: [bytes] });
  const end = async (): Promise<void> => void (await send().catch(() => {}));
  const write = async (bytes: Uint8Array): Promise<void> => {
    if (!(bytes instanceof Uint8Array)) {
      await end();
      throw new TypeError("A command's stdin takes a Uint8Array. Encode text with TextEncoder.");
    }
    for (let at = 0; at < bytes.length; at += STDIN_CHUNK_BYTES) {
      const taken = await send(bytes.subarray(at, at + STDIN_CHUNK_BYTES));
      if (!taken) throw new Error('The command is no longer reading its stdin.');
    }
  };
  return {
    stdin: new WritableStream({ write, close: end, abort: end }),
    stdout: outputs.stdout.stream,
    stderr: outputs.stderr.stream,
    result,
    kill: () => (killer.abort(), settled),
  };
}
