import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ExecResult, RunResult } from '@hardwall/sdk';
import { decodeWithPauses } from '@hardwall/sdk/remote';
import type { HttpBindings } from '@hono/node-server';
import { oversize } from '../daemon/oversize.js';
import type { Reservation } from '../daemon/quota.js';
import type { Identity, Service } from '../daemon/service.js';
import { readJson } from './body.js';
import { writeJson } from './values.js';
import { weigh } from './weigh.js';

export type Result = RunResult | ExecResult;
type Written = { result: Result; bytes: Buffer };

/** A peer that neither sends its body nor reads its answer for this long is dropped. */
const STALL_MS = 60_000;
/** A larger answer waits for its turn, and is not given while its identity has more than `bufferBytes` unread. */
const SMALL_ANSWER_BYTES = 64 * 1024;
const PIECE_BYTES = 1024 * 1024;

/** Given a buffer, `Response` would copy all of it in one step, and a fast reader would keep the socket's write going. */
async function* inPieces(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    yield bytes.subarray(at, at + PIECE_BYTES);
    await nextTurn();
  }
}

async function within(result: Result, maxBytes: number): Promise<Written | undefined> {
  try {
    return { result, bytes: await writeJson(result, maxBytes) };
  } catch (error) {
    // Over the limit, or longer than a string can be.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

async function replaced(...args: Parameters<typeof oversize>): Promise<Written> {
  const result = oversize(...args);
  return { result, bytes: await writeJson(result, Infinity) };
}

/** One admitted request and its answer. It holds its share of the identity's quota until the answer has been sent. */
export class Exchange {
  readonly identity: Identity;
  /** Aborts when the answer has been sent, or the client has gone. */
  readonly signal: AbortSignal;
  readonly #service: Service;
  readonly #http: HttpBindings;
  readonly #reservation: Reservation;
  readonly #closed: Promise<void>;

  constructor(service: Service, identity: Identity, http: HttpBindings, reservation: Reservation) {
    const controller = new AbortController();
    this.identity = identity;
    this.signal = controller.signal;
    this.#service = service;
    this.#http = http;
    this.#reservation = reservation;
    const { outgoing } = http;
    const closed = outgoing.closed ? Promise.resolve() : new Promise((resolve) => outgoing.once('close', resolve));
    this.#closed = closed.then(() => controller.abort());
  }

  /** Says whether the daemon is now waiting for the peer, which is then dropped if it stalls. */
  waitForPeer(waiting: boolean): void {
    const { incoming, outgoing } = this.#http;
    // While a write is under way, Node looks at its progress only at each timeout, and so may take two to see a stall.
    outgoing.setTimeout(!waiting ? 0 : incoming.readableEnded ? STALL_MS / 2 : STALL_MS);
  }

  async body(): Promise<object> {
    const service = this.#service;
    this.waitForPeer(true);
    const body = await service.untilClosed(readJson(this.#http.incoming, service, this.identity, this.#reservation));
    this.waitForPeer(false);
    return body;
  }

  /** Gives the result as JSON or, if that is too large, a smaller result that says so. */
  async fit(result: Result): Promise<Written> {
    const { responseBytes } = this.#service.policy;
    const small = await within(result, Math.min(responseBytes, SMALL_ANSWER_BYTES));
    if (small) return small;
    return responseBytes > SMALL_ANSWER_BYTES ? this.#fitLarge(result) : replaced(result, responseBytes);
  }

  /** A result no longer holds a worker, so only this bounds how many are in memory, or ahead of another identity's. */
  async #fitLarge(result: Result): Promise<Written> {
    const { bufferBytes, responseBytes } = this.#service.policy;
    const { quota, writing } = this.identity;
    const overBudget = (): Promise<Written> => replaced(result, SMALL_ANSWER_BYTES, 'bufferBytes');
    const isFull = (): boolean => quota.unsentBytes + quota.unwrittenBytes > bufferBytes;
    const bytes = isFull() ? 0 : await decodeWithPauses(weigh(result));
    if (isFull()) return overBudget();
    let wanted = true;
    const write = async (): Promise<Written> =>
      !wanted || quota.unsentBytes > bufferBytes
        ? overBudget()
        : ((await within(result, responseBytes)) ?? replaced(result, responseBytes));
    quota.unwrittenBytes += bytes;
    try {
      return await this.#service.untilClosed(writing.run(write));
    } finally {
      wanted = false;
      quota.unwrittenBytes -= bytes;
    }
  }

  respond(json: Buffer, status: number, headers: Record<string, string> = {}): Response {
    const { quota } = this.identity;
    quota.unsentBytes += json.length;
    void this.#closed.then(() => (quota.unsentBytes -= json.length));
    this.waitForPeer(true);
    const body = json.length > PIECE_BYTES ? ReadableStream.from(inPieces(json)) : (json as Uint8Array<ArrayBuffer>);
    return new Response(body, {
      status,
      headers: { ...headers, 'content-type': 'application/json', 'content-length': String(json.length) },
    });
  }

  /** Called when the work is over. */
  release(): void {
    void this.#closed.then(this.#reservation.release);
  }
}
