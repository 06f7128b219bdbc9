import type { FetchReply } from '@hardwall/protocol/fetch';
import type { FetchOption } from './option.js';

export { type FetchOption, fetchOptionSchema } from './option.js';

/** Serves one `fetch` of a guest, whose `args` are hostile. `maxBytes` bounds each body. */
export async function serveFetch(
  option: Exclude<FetchOption, false>,
  args: unknown[],
  context: { signal: AbortSignal; maxBytes: number },
): Promise<FetchReply> {
  // Most callers never fetch, so they do not load TLS, zlib or the address tables.
  const { serve } = await import('./serve.js');
  return serve(option, args, context);
}
