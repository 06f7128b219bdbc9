import { channel } from 'node:diagnostics_channel';
import { ENGINE_ALIVE_CHANNEL } from '@hardwall/protocol/image-progress';
import type Docker from 'dockerode';

const REQUEST_TIMEOUT_MS = 60_000;
const PING_EVERY_MS = 10_000;
const WORK_TIMEOUT_MS = 10 * 60_000;

const alive = channel(ENGINE_ALIVE_CHANNEL);

const ERROR_DESCRIPTIONS: Record<string, string> = {
  ENOENT: 'no such socket',
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'connection closed',
  EPIPE: 'connection closed',
  EACCES: 'permission denied',
  ENOTFOUND: 'no such host',
};

/** Returns the HTTP status with which the engine refused a request, or undefined if the engine never answered. */
export const statusOf = (error: unknown): number | undefined => (error as { statusCode?: number }).statusCode;

/** The engine's refusal has this word in it when a volume that a container must mount is gone. */
export const MISSING_VOLUME = 'hardwall-volume-is-missing';

/** Tells whether the engine refused because an image, a volume or a container is gone. */
export const isGone = (error: unknown): boolean => statusOf(error) === 404 || String(error).includes(MISSING_VOLUME);

/**
 * Tells whether the engine took a connection and then dropped it. Podman's service does that as it exits, which it does
 * whenever it has been idle for five seconds. The next connection starts it again.
 */
export const wasDropped = (error: unknown): boolean =>
  /^(ECONNRESET|EPIPE)$/.test((error as { code?: string }).code ?? '');

const NO_ANSWER = 'no answer in';
const wasUnanswered = (error: unknown): boolean => String(error).includes(NO_ANSWER);

/** Says in a few words why a request failed. */
export function reasonOf(error: unknown): string {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  const plain = syscall === 'open' ? undefined : ERROR_DESCRIPTIONS[code ?? ''];
  return plain ?? message.replace(/^\(HTTP code \d+\) .*? - /, '').trim();
}

/**
 * Makes one request to the engine, with a timeout. Aborting the request is not enough, because dockerode's promise
 * never settles when a reply is cut short. So we also race it against the timeout and the signal.
 */
export async function request<T>(
  send: (abortSignal: AbortSignal) => Promise<T>,
  { signal, timeoutMs = REQUEST_TIMEOUT_MS }: { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const stop = (reason: unknown): void => {
    reject(reason);
    controller.abort();
  };
  const cancel = (): void => stop(signal?.reason);
  const timer = setTimeout(() => stop(new Error(`${NO_ANSWER} ${timeoutMs / 1000} s`)), timeoutMs);
  signal?.addEventListener('abort', cancel);
  try {
    return await Promise.race([send(controller.signal), stopped]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

/**
 * Makes a request that gives the engine work, which takes minutes on a slow machine. An engine that still answers a ping
 * is not stuck, so it gets more time.
 */
export async function requestWork<T>(
  docker: Docker,
  send: (abortSignal: AbortSignal) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const over = new AbortController();
  const ping = (abortSignal: AbortSignal): Promise<unknown> =>
    (docker as { ping(options: object): Promise<unknown> }).ping({ abortSignal });
  const timer = setInterval(() => {
    request(ping, { signal: over.signal }).then(
      () => alive.publish({}),
      // If the engine has gone, the request fails by itself. If it refuses a ping, as a proxy may, it is still there.
      (error: unknown) => wasUnanswered(error) && over.abort(error),
    );
  }, PING_EVERY_MS);
  const cancel = (): void => over.abort(signal?.reason);
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    const reply = await request(send, { signal: over.signal, timeoutMs: WORK_TIMEOUT_MS });
    alive.publish({});
    return reply;
  } finally {
    clearInterval(timer);
    signal?.removeEventListener('abort', cancel);
    over.abort();
  }
}

/** Sends JSON to a path for which dockerode has no method, or none that gives the whole reply. */
export function post(docker: Docker, path: string, query: object, body: object): Promise<object> {
  return requestWork(
    docker,
    (abortSignal) =>
      new Promise((resolve, reject) => {
        const options = {
          path: `${path}?`,
          method: 'POST',
          options: { _query: query, _body: body },
          statusCodes: { 200: true, 201: true, 204: true },
          abortSignal,
        };
        docker.modem.dial(options, (error, reply) => (error ? reject(error) : resolve(reply as object)));
      }),
  );
}
