import { ProtocolError, toCallFailure } from '@hardwall/protocol';
import { MAX_TOOL_CALLS_IN_FLIGHT, MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import { toolCall } from '@hardwall/protocol/command-events';
import type { ToolManifest } from '@hardwall/protocol/manifest';
import type { CallBroker } from '../calls/broker.js';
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

function parseCall(line: Buffer): { spelling: string; args: unknown[] } | undefined {
  try {
    const { path, args } = toolCall.parse(JSON.parse(line.toString()));
    return { spelling: path.join('.'), args };
  } catch {
    return undefined;
  }
}

/** Carries a command's calls, each a line of JSON, to the broker, and the answers back. */
export class ToolWire {
  readonly #worker: Worker;
  readonly #broker: CallBroker;
  readonly #table: ToolTable;
  #inFlight = 0;

  constructor(worker: Worker, broker: CallBroker, table: ToolTable) {
    this.#worker = worker;
    this.#broker = broker;
    this.#table = table;
  }

  call(line: Buffer, reply: (line: Buffer) => void): void {
    if (line.length > MAX_TOOL_MESSAGE_BYTES || ++this.#inFlight > MAX_TOOL_CALLS_IN_FLIGHT) {
      throw new ProtocolError('it had too many calls in flight, or too large a one');
    }
    void this.#perform(line)
      .catch((error: unknown) => JSON.stringify({ error: toCallFailure(error) }))
      .then(async (answer) => {
        // The call stays in flight meanwhile, so a runner that does not read cannot make the host buffer without end.
        for (let backlog; (backlog = this.#worker.backlog());) await backlog;
        this.#inFlight--;
        reply(Buffer.from(`${answer}\n`));
      });
  }

  async #perform(line: Buffer): Promise<string> {
    const { entries, manifest } = this.#table;
    // A line that is no call goes to the broker too, to be refused, recorded and counted.
    const { spelling, args } = parseCall(line) ?? { spelling: '(not a call)', args: [] };
    const name = entries.has(spelling) ? spelling : (declaredName(manifest, spelling) ?? spelling);
    const value = await this.#broker
      .tool(name, () => asJson(`The argument list of ${name}`, args) as unknown[])
      .catch((error: unknown) => {
        if (!entries.has(name)) (error as Error).message += ` It has ${this.#names()}.`;
        throw error;
      });
    const answer = JSON.stringify({ value: asJson(`The result of ${name}`, value ?? null) });
    if (Buffer.byteLength(answer) <= MAX_TOOL_MESSAGE_BYTES) return answer;
    throw new RangeError(`The result of ${name} is more than ${MAX_TOOL_MESSAGE_BYTES} bytes of JSON.`);
  }

  #names(): string {
    const names = [...this.#table.entries.keys()];
    return [...names.slice(0, NAMES_SHOWN), ...(names.length > NAMES_SHOWN ? ['others'] : [])].join(', ');
  }
}
