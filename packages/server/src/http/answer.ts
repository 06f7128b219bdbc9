import type { HardwallError } from '@hardwall/protocol';
import type { RequestOutcome } from '../admin/metrics.js';
import type { Exchange, Result } from './exchange.js';
import { refusalOf } from './status.js';
import { writeJson } from './values.js';

/** What a route gives. It holds no value but its JSON, so it can be kept and sent again. */
export interface Answer {
  status: number;
  headers?: Record<string, string>;
  json?: Buffer;
  outcome: RequestOutcome;
}

export const NO_CONTENT: Answer = { status: 204, outcome: { status: 'ok' } };

export async function jsonAnswer(body: object): Promise<Answer> {
  return { status: 200, json: await writeJson(body, Infinity), outcome: { status: 'ok' } };
}

/** `given` may also be a paused run. */
export async function resultAnswer(exchange: Exchange, given: { status: string }): Promise<Answer> {
  const { result, bytes } = await exchange.fit(given as Result);
  const { status, tier, error } = { ...('phase' in result && { tier: 'container' }), ...result } as RequestOutcome;
  return { status: 200, json: bytes, outcome: { status, tier, error: error?.limit ? { limit: error.limit } : {} } };
}

export function errorAnswer(error: HardwallError): Answer {
  const { status, headers, body } = refusalOf(error);
  return { status, headers, json: Buffer.from(body), outcome: { status: error.code } };
}
