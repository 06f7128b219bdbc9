// A command's tool calls and their answers are lines of JSON.

import {
  decodeHostile,
  decodeInSlices,
  MAX_DEPTH,
  parseInSlices,
  ProtocolError,
  SLICE_CHARACTERS,
  toCallFailure,
} from '@hardwall/protocol';
import type { Decoding, Encoded, ToolManifest } from '@hardwall/protocol';
import { RICH_MARK } from '@hardwall/protocol/codec/format';
import { MAX_TOOL_CALLS_IN_FLIGHT, MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import { encodedToolCall, toolCall } from '@hardwall/protocol/command-events';
import { CallCarrier } from '../calls/carrier.js';
import type { QueuedValue } from '../calls/decoding.js';
import { EncodedValue } from '../calls/encoding.js';
import type { StartFields } from '../lifecycle/events.js';
import { defined } from '../options/parse.js';
import type { Lifecycle, LifecycleSettings } from '../lifecycle/lifecycle.js';
import type { Worker } from '../pool/worker.js';
import { NotJsonError, toJsonValue } from '../tools/json-value.js';
import { refusal } from '../tools/reason.js';
import type { ToolTable } from '../tools/table.js';
import { commandTools, resolveCommandLimits, type CommandJob } from './job.js';

const NAMES_SHOWN = 20;

/** Finds a tool's declared name from any spelling of it, in which each part is as written or in identifier form. */
function declaredName(nodes: ToolManifest, spelling: string): string | undefined {
  for (const node of nodes) {
    for (const key of node.keys) {
      if ('name' in node && spelling === key) return node.name;
      const inner =
        'members' in node &&
        spelling.startsWith(`${key}.`) &&
        declaredName(node.members, spelling.slice(key.length + 1));
      if (inner) return inner;
    }
  }
  return undefined;
}

function asJson(subject: string, value: unknown): unknown {
  try {
    return toJsonValue(value);
  } catch (error) {
    if (!(error instanceof NotJsonError)) throw error;
    throw new TypeError(`${subject} cannot travel as JSON: ${(refusal([error]) as { reason: string }).reason}`);
  }
}

const PARSING = {
  subject: 'The call',
  maxBytes: MAX_TOOL_MESSAGE_BYTES,
  maxDepth: MAX_DEPTH,
  slice: SLICE_CHARACTERS,
  // JSON.parse reads 1e999 as Infinity.
  validate: (part: unknown) => void asJson('The call', part),
};

/** How our own clients begin a call whose arguments are plain JSON. */
const USUAL_START = /^\{"path":\[[^\]]*\],"args":/;

/** It also gives the arguments as they came, where it can, so that a daemon forwards them without encoding them again. */
function* parseCall(line: string): Decoding {
  const parsed = yield* parseInSlices(line, PARSING);
  if (!(parsed.value as { encoded?: unknown } | null)?.encoded) {
    const start = USUAL_START.exec(line)?.[0].length;
    const isUsual = start && Object.keys(parsed.value as object).length === 2;
    const encodedArgs = isUsual ? { text: line.slice(start, line.lastIndexOf('}')) } : undefined;
    return { value: { call: parsed.value, encodedArgs }, bytes: parsed.bytes };
  }
  const { path, encoded } = encodedToolCall.parse(parsed.value);
  const encodedArgs = { ...encoded, bytes: Buffer.from(encoded.bytes, 'base64') };
  const { value, bytes } = yield* decodeInSlices(encodedArgs, PARSING);
  return { value: { call: { path, args: value }, encodedArgs }, bytes };
}

/** A line that is not a call is dispatched too, so that it is refused, recorded and counted. */
function readCall(line: QueuedValue): { spelling: string; args: unknown[]; encodedArgs?: Encoded; fault?: unknown } {
  try {
    const { call, encodedArgs } = line.read() as { call: unknown; encodedArgs: Encoded };
    const { path, args } = toolCall.parse(call);
    return { spelling: path.join('.'), args, encodedArgs };
  } catch (error) {
    const malformed = error instanceof SyntaxError || (error as Error).name === 'ZodError';
    return { spelling: '(not a call)', args: [], fault: malformed ? undefined : error };
  }
}

/** What the lifecycle needs of a command. `payloadBytes` allows for a call's JSON being larger in the codec's form. */
export function commandSettings(request: CommandJob['request'], table = commandTools(request)): LifecycleSettings {
  const limits = { ...resolveCommandLimits(request).run, payloadBytes: 8 * MAX_TOOL_MESSAGE_BYTES };
  const { code, language, command, args } = request;
  const described = defined({ code, language, command, args }) as StartFields;
  return { options: request as LifecycleSettings['options'], table, limits, described };
}

/** A daemon passes on a client's JSON unread, so text that is malformed fails only in that client's command. */
function oneLine(encoded: Encoded, subject: string): string {
  if (!encoded.text.startsWith(RICH_MARK) && !encoded.text.includes('\n')) return encoded.text;
  return JSON.stringify(asJson(subject, decodeHostile(encoded, { maxBytes: MAX_TOOL_MESSAGE_BYTES, subject }) ?? null));
}

/** Encodes a tool's result for a command. JSON is also a form of the codec, so a daemon can carry it. */
export function encodeAsJson(result: unknown, subject: string): Encoded {
  const text =
    result instanceof EncodedValue ? oneLine(result.encoded, subject) : JSON.stringify(asJson(subject, result ?? null));
  if (Buffer.byteLength(text) + '{"value":}'.length <= MAX_TOOL_MESSAGE_BYTES) return { text };
  throw new RangeError(`${subject} is more than ${MAX_TOOL_MESSAGE_BYTES} bytes of JSON.`);
}

/** Gives the function that takes each line from the command. `answer` is called with each line to send back. */
export function serveToolCalls(
  lifecycle: Lifecycle,
  { entries, manifest }: ToolTable,
  worker: Worker,
  answer: (id: number, line: Buffer) => void,
): (id: number, line: Buffer) => void {
  const carrier = new CallCarrier(lifecycle, {
    payloadBytes: MAX_TOOL_MESSAGE_BYTES,
    maxCalls: MAX_TOOL_CALLS_IN_FLIGHT,
    backlog: () => worker.backlog(),
    encode: encodeAsJson,
    reply(id, reply) {
      const json = 'value' in reply ? `{"value":${reply.value.text}}` : JSON.stringify({ error: reply.failure });
      answer(id, Buffer.from(`${json}\n`));
    },
  });
  const shown = [...entries.keys()].slice(0, NAMES_SHOWN).join(', ') + (entries.size > NAMES_SHOWN ? ', others' : '');

  return (id, line) => {
    if (line.length > MAX_TOOL_MESSAGE_BYTES) throw new ProtocolError('it made too large a call');
    carrier.carry({ id, bytes: line.length, decoding: parseCall(line.toString()) }, async (queued) => {
      await queued!.ready;
      const { spelling, args, encodedArgs, fault } = readCall(queued!);
      const name = entries.has(spelling) ? spelling : (declaredName(manifest, spelling) ?? spelling);
      try {
        return {
          name,
          value: await lifecycle.dispatcher.dispatch({ service: 'tool', name, encodedArgs, readArgs: () => args }),
        };
      } catch (error) {
        if (entries.has(name)) throw error;
        const failure = toCallFailure(error);
        throw fault ?? { ...failure, message: `${failure.message} It has ${shown}.` };
      }
    });
  };
}
