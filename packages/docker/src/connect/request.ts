const REQUEST_TIMEOUT_MS = 60_000;

const PLAIN_WORDS: Record<string, string> = {
  ENOENT: 'no such socket',
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'connection closed',
  EPIPE: 'connection closed',
  EACCES: 'permission denied',
  ENOTFOUND: 'no such host',
};

/** The HTTP status with which the engine refused a request; undefined when it never answered. */
export const statusOf = (error: unknown): number | undefined => (error as { statusCode?: number }).statusCode;

/** Why a request failed, in a few words. */
export function reasonOf(error: unknown): string {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  const plain = syscall === 'open' ? undefined : PLAIN_WORDS[code ?? ''];
  return plain ?? message.replace(/^\(HTTP code \d+\) .*? - /, '').trim();
}

/** Makes one request under a deadline. It races too, since dockerode never settles when a reply is cut short. */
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
