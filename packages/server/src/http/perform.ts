import { createHash } from 'node:crypto';
import { HardwallError, invalidOptions } from '@hardwall/protocol';
import { parseOptions } from '@hardwall/sdk/remote';
import { errorAnswer, type Answer } from './answer.js';
import type { Call, Route } from './route.js';
import { bodies } from './schemas.js';
import { readValues } from './values.js';

const KEY = /^[!-~]{1,255}$/;

async function readBody({ exchange, incoming }: Call, { takes, bodyOptional }: Route): Promise<object> {
  if (takes === undefined || takes === 'bytes') return {};
  const { 'content-length': length = '0', 'transfer-encoding': chunked } = incoming.headers;
  const body = bodyOptional && length === '0' && !chunked ? {} : await exchange.body();
  parseOptions(bodies[takes], body);
  return body;
}

/** Reads a request and performs it, unless its idempotency key shows that this has been done. */
export async function performOnce(call: Call, route: Route): Promise<Answer> {
  const { caller, incoming, key } = call;
  const perform = async (body: object): Promise<Answer> => route.handle(call, (await readValues(body)) as never);
  if (key === undefined) return perform(await readBody(call, route));
  if (!KEY.test(key))
    throw invalidOptions('Idempotency-Key must be 1 to 255 ASCII characters with no space, such as a UUID.');

  const digest = createHash('sha256').update(`${route.method} ${incoming.url}\n`);
  // The stream is paused first, or this listener would start it before the body's reader is there.
  if (route.takes) incoming.pause().on('data', (chunk: Buffer) => digest.update(chunk));
  const body = await readBody(call, route);
  const fingerprint = digest.digest('base64');
  // An error is kept only if the program had begun and cannot go on. After any other, the request can be tried again.
  const keepIfBegun = (error: unknown): Answer => {
    if (error instanceof HardwallError && error.logs && !error.retryable && !error.runId) return errorAnswer(error);
    throw error;
  };
  return (
    caller.answers.find(key, fingerprint) ?? caller.answers.keep(key, perform(body).catch(keepIfBegun), fingerprint)
  );
}
