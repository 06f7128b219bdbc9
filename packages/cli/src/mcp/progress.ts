import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { IMAGE_PROGRESS_CHANNEL, type ImageProgress } from '@hardwall/sdk/internal';
import type { ServerContext } from '@modelcontextprotocol/server';

/**
 * Passes the progress of pulls and builds to the client, if its request asked for progress. A first pull can take longer
 * than a host waits for a silent call. The channel covers the whole process, which serves only this one client.
 */
export function reportImageProgress({ _meta, notify }: ServerContext['mcpReq']): Disposable | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  // MCP wants a number that rises with each notification. The size of a pull is not known ahead, so we count them.
  let progress = 0;
  function report(event: unknown): void {
    const { title, detail } = event as ImageProgress;
    const params = { progressToken, progress: ++progress, message: `${title}… ${detail}`.trim() };
    notify({ method: 'notifications/progress', params }).catch(() => {});
  }
  subscribe(IMAGE_PROGRESS_CHANNEL, report);
  return { [Symbol.dispose]: () => void unsubscribe(IMAGE_PROGRESS_CHANNEL, report) };
}
