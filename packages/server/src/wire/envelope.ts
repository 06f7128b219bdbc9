import { encodeFrame, FrameReader, MIB, packValue, ProtocolError, unpackValues } from '@hardwall/protocol';
import type { Encoded } from '@hardwall/protocol';
import type { z } from 'zod';

const MAX_VALUES = 3;

/** Packs a header and its encoded values into one WebSocket message. */
export function seal(header: object, values: Encoded[] = []): Buffer {
  return Buffer.concat(encodeFrame({ ...header, values: values.length }, values.flatMap(packValue)));
}

/** Unpacks a message. Throws a ProtocolError for anything but one whole frame with a known header. */
export function unseal<Message>(schema: z.ZodType<Message>, bytes: Buffer): { message: Message; values: Encoded[] } {
  const [frame] = new FrameReader({ headerBytes: MIB, payloadBytes: bytes.length }).read(bytes);
  const parsed = schema.safeParse(frame?.header);
  const count = (frame?.header as { values?: unknown } | undefined)?.values;
  if (!frame || !parsed.success || typeof count !== 'number' || count > MAX_VALUES) {
    throw new ProtocolError('a message is not in the protocol');
  }
  return { message: parsed.data, values: unpackValues(frame.payload, count) };
}
