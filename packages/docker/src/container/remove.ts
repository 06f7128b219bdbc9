import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { request, statusOf } from '../connect/request.js';

const ATTEMPTS = 100;

/** Kills and removes a container. Returns true only if it is known to be gone. */
export async function removeContainer(docker: Docker, name: string, signal?: AbortSignal): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      await request((abortSignal) => docker.getContainer(name).remove({ force: true, v: true, abortSignal }), {
        signal,
      });
      return true;
    } catch (error) {
      // A 409 means that another removal of this container is still in progress.
      if (statusOf(error) !== 409) return statusOf(error) === 404;
      await sleep(50);
    }
  }
  return false;
}
