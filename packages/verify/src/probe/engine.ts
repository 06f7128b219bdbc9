import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { archive, Engine, followJob, processLabels, type ContainerSpec, type ReadyEngine } from '@hardwall/docker';
import { DEFAULT_LIMITS, runnerMemoryBytes, type RunnerEnd } from '@hardwall/protocol';
import { readText } from '../watch/kernel.js';

/** The bundle that holds this file is directly in dist/. */
const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));

export type EngineFacts = Pick<ReadyEngine, 'docker' | 'info' | 'architecture' | 'runnerImage' | 'sandboxedRuntime'>;
export type Swap = Partial<Pick<ContainerSpec, 'image' | 'command' | 'seccomp'>>;
type Details = Awaited<ReturnType<ReturnType<EngineFacts['docker']['getContainer']>['inspect']>>;

/** Starts a program where the runner would be, as code that had left its isolate would run. */
export class ProbeEngine extends Engine {
  #swap: Swap = {};

  constructor(runtime: string | undefined) {
    super({ packageRoot, runtime });
  }

  facts(): Promise<EngineFacts> {
    return this.use(async (ready) => ready);
  }

  override start(describe: Parameters<Engine['start']>[0]): ReturnType<Engine['start']> {
    const swap = this.#swap;
    return super.start(async (ready) => ({ ...(await describe(ready)), ...swap }));
  }

  /** Through `startRunner` itself, so that every setting but those swapped is a real run's. */
  async runInstead(swap: Swap): Promise<RunnerEnd & { stdout: string }> {
    this.#swap = swap;
    const container = await this.startRunner({ memoryBytes: runnerMemoryBytes(DEFAULT_LIMITS) });
    return { stdout: await text(container.output), ...(await container.ended) };
  }

  /** Gives `use` an image that holds only these programs. */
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

  /** The last that this process started. It has a `pid` if it runs on this kernel, where we can see it. */
  async newestContainer(): Promise<{ details: Details; pid: number | undefined }> {
    const { docker } = await this.facts();
    const label = Object.entries(processLabels()).map((pair) => pair.join('='));
    const [newest] = await docker.listContainers({ filters: { label, status: ['running'] } });
    const details = await docker.getContainer(newest!.Id).inspect();
    const { Pid } = details.State;
    return { details, pid: readText(`/proc/${Pid}/cgroup`).includes(details.Id) ? Pid : undefined };
  }
}
