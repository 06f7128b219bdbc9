import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import { removeContainer } from '../container/remove.js';
import { OWNER_LABEL, ownerState } from './owner.js';

/** A live owner removes a stopped container at once, so one that has been stopped for this long is abandoned. */
export const ABANDONED_AFTER_MS = 10 * 60_000;

export async function isLeftover(docker: Docker, listed: Docker.ContainerInfo, engineNow: number): Promise<boolean> {
  const owner = ownerState(listed.Labels);
  if (owner !== 'unknown') return owner === 'dead';
  if (!['created', 'exited', 'dead'].includes(listed.State)) return false;
  const details = await request((abortSignal) => docker.getContainer(listed.Id).inspect({ abortSignal })).catch(
    () => {},
  );
  if (!details) return false;
  const lastChange = Math.max(Date.parse(details.Created), Date.parse(details.State.FinishedAt));
  return engineNow - lastChange > ABANDONED_AFTER_MS;
}

/** Removes the containers that were left behind when an owner and its reaper both died. */
export async function sweep(docker: Docker, engineNow: number, signal?: AbortSignal): Promise<void> {
  const filters = { label: [OWNER_LABEL] };
  const listed = await request((abortSignal) => docker.listContainers({ all: true, filters, abortSignal }), { signal });
  await Promise.all(
    listed.map(async (container) => {
      if (await isLeftover(docker, container, engineNow)) await removeContainer(docker, container.Id);
    }),
  );
}
