// A runner exits when its owner's connection closes, or never comes. That leaves a finished Pod, which holds nothing on
// its node, or one that never started. Any owner in the namespace deletes those.

import type { V1Pod, V1PodList } from '@kubernetes/client-node';
import type { Api } from './api.js';
import { LABEL, START_MS_ANNOTATION } from './manifest.js';
import { statusesOf } from './status.js';

/** A living owner has deleted its Pod within this time. It also allows for clocks that differ. */
const GRACE_MS = 60_000;
export const SWEEP_MS = 30_000;

export function isAbandoned(pod: V1Pod, now: number): boolean {
  const { metadata, status } = pod;
  // These are strings, since we read the JSON as it comes.
  const timeOf = (time: Date | undefined): number => new Date(time ?? metadata!.creationTimestamp!).getTime();
  if (metadata!.deletionTimestamp) return false;
  if (status?.phase === 'Pending')
    return now > timeOf(undefined) + Number(metadata!.annotations?.[START_MS_ANNOTATION]) + GRACE_MS;
  if (status?.phase !== 'Succeeded' && status?.phase !== 'Failed') return false;
  const ends = statusesOf(pod).map(({ state }) => timeOf(state?.terminated?.finishedAt));
  return now > Math.max(timeOf(undefined), ...ends) + GRACE_MS;
}

export async function sweep(api: Api, signal: AbortSignal): Promise<void> {
  const query = new URLSearchParams({ labelSelector: LABEL.join('='), fieldSelector: 'status.phase!=Running' });
  // With this, the API server answers from its cache.
  const { items } = await api.send<V1PodList>('GET', `?resourceVersion=0&${query}`, signal);
  for (const pod of items) if (isAbandoned(pod, Date.now())) await api.delete(pod.metadata!.name!, signal);
}
