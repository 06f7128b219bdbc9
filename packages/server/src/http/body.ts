import { hash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import {
  codecErrorKind,
  decodeInSlices,
  HardwallError,
  invalidOptions,
  tooLarge,
  type Encoded,
} from '@hardwall/protocol';
import { decodeWithPauses, EncodedValue } from '@hardwall/sdk/remote';
import { utf8 } from '../converter/tasks.js';
import type { Reservation } from '../daemon/quota.js';
import { inOneStep } from '../daemon/serial.js';
import type { Identity, Service } from '../daemon/service.js';
import { requestTooLarge, requireFewItems } from '../wire/size.js';
import { NOT_JSON, Outline, type Span } from '../wire/outline.js';

type Fields = Record<string, unknown>;

/** Stands in a body for a value that is for the guest, until `readValues` converts it. */
export class UnreadValue {
  readonly #json: Buffer;
  readonly read: (path: string) => Promise<EncodedValue | undefined>;

  constructor(json: Buffer, read: UnreadValue['read']) {
    this.#json = json;
    this.read = read;
  }

  /** This lets two bodies be compared. */
  toJSON(): string {
    return hash('sha256', this.#json);
  }
}

async function receive(
  request: IncomingMessage,
  maxBytes: number,
  follow: (chunk: Buffer) => Promise<void>,
  reservation: Reservation,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if ((size += chunk.length) > maxBytes) throw requestTooLarge(maxBytes);
      reservation.grow(size);
      await follow(chunk);
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof HardwallError ? error : invalidOptions('the body was cut short.');
  }
  return Buffer.concat(chunks);
}

/** Parses all but the values, each of which is replaced by its number. */
async function parseRest(bytes: Buffer, values: Span[]): Promise<Fields> {
  const pieces = values.flatMap(({ start }, index) => [
    bytes.subarray(values[index - 1]?.end, start),
    Buffer.from(`${index}`),
  ]);
  const text = utf8(pieces.length > 0 ? Buffer.concat([...pieces, bytes.subarray(values.at(-1)!.end)]) : bytes);
  if (!text.trimStart().startsWith('{')) throw invalidOptions(NOT_JSON);
  try {
    return (await decodeWithPauses(decodeInSlices({ text }, { maxBytes: Infinity, subject: '' }))).value as Fields;
  } catch (error) {
    throw codecErrorKind(error) ? invalidOptions(NOT_JSON) : error;
  }
}

const isObject = (node: unknown): node is Fields => typeof node === 'object' && node !== null && !Array.isArray(node);

/** Gives each object and key at which `Outline` finds a value. */
function* placesOfValues(body: Fields): Generator<[Fields, string]> {
  const { globals, answers } = body;
  if (Object.hasOwn(body, 'input')) yield [body, 'input'];
  if (isObject(globals)) for (const name of Object.keys(globals)) yield [globals, name];
  for (const answer of isObject(answers) ? Object.values(answers) : [])
    if (isObject(answer) && Object.hasOwn(answer, 'value')) yield [answer, 'value'];
}

/** Reads a JSON object. It stops at the first limit that the body passes, and never blocks the event loop for long. */
export async function readJson(
  request: IncomingMessage,
  service: Service,
  { reading }: Identity,
  reservation: Reservation,
): Promise<object> {
  const { requestBytes, requestItems, limits } = service.policy;
  const outline = new Outline(requestItems, { requestBytes, payloadBytes: limits.payloadBytes });
  const follow = (chunk: Buffer): Promise<void> => reading.run(0, () => inOneStep(() => outline.push(chunk)));
  const bytes = await receive(request, requestBytes, follow, reservation);
  const body = await reading.run(bytes.length, () => parseRest(bytes, outline.values));
  requireFewItems(body, requestItems);

  // A session has limits of its own, so only a single run is known to have the default.
  const asked = isObject(body.limits) && body.limits.payloadBytes;
  const unasked = request.url === '/v1/run' ? service.defaultLimits.payloadBytes : limits.payloadBytes;
  const maxBytes = typeof asked === 'number' ? Math.min(asked, limits.payloadBytes) : unasked;
  for (const [holder, key] of placesOfValues(body)) {
    const { start, end, leastBytes } = outline.values[holder[key] as number]!;
    const json = bytes.subarray(start, end);
    holder[key] = new UnreadValue(json, async (path) => {
      if (leastBytes > maxBytes) throw invalidOptions(tooLarge(path, maxBytes).message);
      // A thread that is sent a view is sent all of its buffer, so the value is copied first.
      const convert = (): Promise<Encoded | undefined> =>
        service.converter.convert('fromJson', json.length, new Uint8Array(json), path, maxBytes);
      const encoded = await reading.run(json.length, convert);
      return encoded && new EncodedValue(encoded);
    });
  }
  return body;
}
