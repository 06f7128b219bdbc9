import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { request, statusOf } from '../connect/request.js';

const ATTEMPTS = 100;

/** Kills and removes a container, and says whether it is known to be gone. */
export async function removeContainer(docker: Docker, name: string, signal?: AbortSignal): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      await request((abortSignal) => docker.getContainer(name).remove({ force: true, v: true, abortSignal }), {
        signal,
      });
      return true;
    } catch (error) {
      // 409: someone else is removing it, and has not finished.
      if (statusOf(error) !== 409) return statusOf(error) === 404;
      await sleep(50);
    }
  }
  return false;
}
