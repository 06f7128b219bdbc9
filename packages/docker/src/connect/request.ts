const REQUEST_TIMEOUT_MS = 60_000;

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
  const timer = setTimeout(() => stop(new Error(`no answer in ${timeoutMs / 1000} s`)), timeoutMs);
  signal?.addEventListener('abort', cancel);
  try {
    return await Promise.race([send(controller.signal), stopped]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}
