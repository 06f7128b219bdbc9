import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { request, requestWork, statusOf } from '../connect/request.js';

const ATTEMPTS = 100;

/** Kills and removes a container. Returns true only if it is known to be gone. */
export async function removeContainer(docker: Docker, name: string, signal?: AbortSignal): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      const container = docker.getContainer(name);
      await requestWork(docker, (abortSignal) => container.remove({ force: true, v: true, abortSignal }), signal);
      return true;
    } catch (error) {
      // A 409 means that another removal of this container is still in progress.
      if (statusOf(error) !== 409) return statusOf(error) === 404;
      await sleep(50);
    }
  }
  return false;
}

/** Tells whether the engine refused a request because something else has removed the container, or is doing so. */
export async function wasRemoved(container: Docker.Container, refusal: unknown): Promise<boolean> {
  if (!statusOf(refusal)) return false;
  // The refusal itself does not tell: its status and its words depend on how far the removal had come.
  return request((abortSignal) => container.inspect({ abortSignal })).then(
    ({ State }) => State.Status === 'removing' || State.Dead,
    (error: unknown) => statusOf(error) === 404 || statusOf(error) === 500,
  );
}
