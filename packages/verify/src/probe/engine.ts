import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { archive, Engine, followJob, processLabels, type ContainerSpec, type ReadyEngine } from '@hardwall/docker';
import { DEFAULT_LIMITS, runnerMemoryBytes, type RunnerEnd } from '@hardwall/protocol';
import { readText } from '../watch/kernel.js';

/** This file is bundled directly into dist/, so the package's root is one folder above it. */
export const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));

export type EngineFacts = Pick<
  ReadyEngine,
  'docker' | 'info' | 'architecture' | 'podman' | 'runnerImage' | 'sandboxedRuntime'
>;
export type SpecOverrides = Partial<Pick<ContainerSpec, 'image' | 'command' | 'seccomp'>>;
type Details = Awaited<ReturnType<ReturnType<EngineFacts['docker']['getContainer']>['inspect']>>;

/**
 * An engine that can start a probe program in place of the runner. The probe then has exactly the access that guest
 * code would have after escaping from its isolate.
 */
export class ProbeEngine extends Engine {
  #overrides: SpecOverrides = {};

  constructor(runtime: string | undefined) {
    super({ packageRoot, runtime });
  }

  facts(): Promise<EngineFacts> {
    return this.use(async (ready) => ready);
  }

  override start(describe: Parameters<Engine['start']>[0]): ReturnType<Engine['start']> {
    const overrides = this.#overrides;
    return super.start(async (ready) => ({ ...(await describe(ready)), ...overrides }));
  }

  /**
   * Runs a probe to its end. It goes through `startRunner`, so every setting that is not overridden is a real run's.
   */
  async runProbe(overrides: SpecOverrides): Promise<RunnerEnd & { stdout: string }> {
    this.#overrides = overrides;
    const container = await this.startRunner({ memoryBytes: runnerMemoryBytes(DEFAULT_LIMITS) });
    return { stdout: await text(container.output), ...(await container.ended) };
  }

  /** Imports an image that holds only these programs, calls `use` with its name, and removes it afterwards. */
  async withImage<T>(programs: Map<string, Buffer>, use: (image: string) => Promise<T>): Promise<T> {
    const { docker } = await this.facts();
    const image = `hardwall-probe:${randomUUID()}`;
    const files = [...programs].map(([name, content]) => ({ name, mode: 0o755, content }));
    await followJob('importing the probe', () => docker.importImage(archive(files), { repo: image }));
    try {
      return await use(image);
    } finally {
      await docker.getImage(image).remove({ force: true });
    }
  }

  /** Podman's Docker API spells out `ALL` as the host's default capabilities. Its own API says whether any is left. */
  async droppedCapabilities({ Id, HostConfig }: Details): Promise<unknown> {
    const { docker, podman } = await this.facts();
    if (!podman) return HostConfig.CapDrop;
    const options = { path: `/libpod/containers/${Id}/json?`, method: 'GET', statusCodes: { 200: true } };
    const reply = await promisify(docker.modem.dial).call(docker.modem, options);
    const { BoundingCaps } = reply as { BoundingCaps: string[] | null };
    return BoundingCaps === null || BoundingCaps.length === 0 ? ['ALL'] : HostConfig.CapDrop;
  }

  /**
   * Returns the running container that this process started last. `pid` is set only if the container runs on our own
   * kernel, where /proc shows it.
   */
  async newestContainer(): Promise<{ details: Details; pid: number | undefined }> {
    const { docker } = await this.facts();
    const label = Object.entries(processLabels()).map((pair) => pair.join('='));
    const [newest] = await docker.listContainers({ filters: { label, status: ['running'] } });
    const details = await docker.getContainer(newest!.Id).inspect();
    const { Pid } = details.State;
    return { details, pid: readText(`/proc/${Pid}/cgroup`).includes(details.Id) ? Pid : undefined };
  }
}
