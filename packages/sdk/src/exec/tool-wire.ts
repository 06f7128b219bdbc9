import { MAX_DEPTH, parseInSlices, ProtocolError, SLICE_CHARACTERS, toCallFailure } from '@hardwall/protocol';
import { MAX_TOOL_CALLS_IN_FLIGHT, MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import { toolCall } from '@hardwall/protocol/command-events';
import type { ToolManifest } from '@hardwall/protocol/manifest';
import type { CallBroker } from '../calls/broker.js';
import { Intake, type Arrival } from '../calls/intake.js';
import type { Worker } from '../pool/worker.js';
import { NotJsonError, toJsonValue } from '../tools/json-value.js';
import { refusal } from '../tools/reason.js';
import type { ToolTable } from '../tools/table.js';

const NAMES_SHOWN = 20;

/** Each spelling of each tool, as written or as identifiers, to its declared name. A name as written comes first. */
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

export function asJson(subject: string, value: unknown): unknown {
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
  vet: (part: unknown) => void asJson('The call', part),
};

/** A line that is no call goes to the broker too, to be refused, recorded and counted. */
function readCall(arrival: Arrival): { spelling: string; args: unknown[]; fault?: unknown } {
  try {
    const { path, args } = toolCall.parse(arrival.read());
    return { spelling: path.join('.'), args };
  } catch (error) {
    const misshapen = error instanceof SyntaxError || (error as Error).name === 'ZodError';
    return { spelling: '(not a call)', args: [], fault: misshapen ? undefined : error };
  }
}

/** Carries a command's calls, each a line of JSON, to the broker, and the answers back. */
export class ToolWire {
  readonly #worker: Worker;
  readonly #broker: CallBroker;
  readonly #table: ToolTable;
  readonly #admit: () => boolean;
  readonly #intake = new Intake(MAX_TOOL_MESSAGE_BYTES);
  #inFlight = 0;

  /** `admit` is asked as each call is about to go to the broker. */
  constructor(worker: Worker, broker: CallBroker, table: ToolTable, admit: () => boolean) {
    this.#admit = admit;
    this.#worker = worker;
    this.#broker = broker;
    this.#table = table;
  }

  call(line: Buffer, reply: (line: Buffer) => void): void {
    if (line.length > MAX_TOOL_MESSAGE_BYTES || ++this.#inFlight > MAX_TOOL_CALLS_IN_FLIGHT) {
      throw new ProtocolError('it had too many calls in flight, or too large a one');
    }
    const arrival = this.#intake.take(parseInSlices(line.toString(), PARSING));
    void arrival.ready.then(async () => {
      if (!this.#admit()) return this.#intake.abandon();
      const answer = await this.#perform(arrival).catch((error: unknown) =>
        JSON.stringify({ error: toCallFailure(error) }),
      );
      // The call stays in flight meanwhile, so a runner that does not read cannot make the host buffer without end.
      for (let backlog; (backlog = this.#worker.backlog());) await backlog;
      this.#inFlight--;
      arrival.release();
      reply(Buffer.from(`${answer}\n`));
    });
  }

  async #perform(arrival: Arrival): Promise<string> {
    const { entries, manifest } = this.#table;
    const { spelling, args, fault } = readCall(arrival);
    const name = entries.has(spelling) ? spelling : (declaredName(manifest, spelling) ?? spelling);
    const value = await this.#broker
      .tool(name, () => args)
      .catch((error: unknown) => {
        if (!entries.has(name)) (error as Error).message += ` It has ${this.#names()}.`;
        throw fault ?? error;
      });
    this.#broker.taken(value);
    const answer = JSON.stringify({ value: asJson(`The result of ${name}`, value ?? null) });
    if (Buffer.byteLength(answer) <= MAX_TOOL_MESSAGE_BYTES) return answer;
    throw new RangeError(`The result of ${name} is more than ${MAX_TOOL_MESSAGE_BYTES} bytes of JSON.`);
  }

  #names(): string {
    const names = [...this.#table.entries.keys()];
    return [...names.slice(0, NAMES_SHOWN), ...(names.length > NAMES_SHOWN ? ['others'] : [])].join(', ');
  }
}
