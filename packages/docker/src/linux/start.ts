import type { HardwallError } from '@hardwall/protocol/errors';
import { statusOf } from '../connect/request.js';
import type { Container } from '../container/container.js';
import type { ContainerSettings, ContainerSpec } from '../container/settings.js';
import type { Engine } from '../engine.js';
import type { ReadyEngine } from '../ready.js';
import type { Accounts } from './accounts.js';
import type { Machine } from './machine.js';
import { type LinuxVolume, mountsOf, planVolume, writeVolume } from './mounts.js';

/** After an engine has refused the mounts for an image, they are not tried again for this long. */
const REFUSAL_MS = 60_000;
const MAX_ATTEMPTS = 20;

export interface LinuxSpec extends ContainerSpec {
  machine: Machine;
  accounts: Accounts;
  /** Says where a volume is on the engine's host. */
  folderOf(volume: string): string;
}

/** For each engine, the time at which it last refused the mounts for each image. */
const refusals = new WeakMap<ReadyEngine, Map<string, number>>();

/**
 * Starts a container that has the made-up files. Their volume is usually there, so the first attempt assumes that it
 * is. If the engine refuses, the volume is filled for a second attempt. If it refuses again, the container starts with
 * those paths masked.
 */
export async function startWithLinuxFiles(
  engine: Engine,
  describe: (ready: ReadyEngine) => Promise<LinuxSpec>,
): Promise<Container> {
  let tried: { volume: LinuxVolume; recordRefusal(): void } | undefined;

  async function describeWithFiles(ready: ReadyEngine): Promise<ContainerSpec> {
    const spec = await describe(ready);
    const refused = refusals.get(ready) ?? new Map<string, number>();
    refusals.set(ready, refused);
    if (performance.now() - (refused.get(spec.image) ?? -Infinity) < REFUSAL_MS) return spec;
    const extend = (settings: ContainerSettings, uid: number): void => {
      spec.extend?.(settings, uid);
      const volume = planVolume(spec.machine, spec.accounts, uid);
      tried = { volume, recordRefusal: () => refused.set(spec.image, performance.now()) };
      const mounts = mountsOf(volume, spec.folderOf(volume.name));
      const host = settings.HostConfig;
      host.Mounts = [...(host.Mounts ?? []), ...mounts];
      // A mask would cover the mount.
      host.MaskedPaths = host.MaskedPaths?.filter((path) => !mounts.some(({ Target }) => Target === path));
    };
    return { ...spec, extend };
  }

  /** Gives undefined for a refusal by the engine that the files may have caused. */
  const unlessRefused = (error: HardwallError): undefined => {
    if (!tried || !error.cause || !statusOf(error.cause)) throw error;
  };

  // An attempt may get another uid than the last, and so need another volume. A volume may also be removed at any time.
  // So the engine is to blame only when it refuses a volume that was complete both before and after the attempt.
  const seen = new Set<string>();
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const container = await engine.start(describeWithFiles).catch(unlessRefused);
    if (container) return container;
    const { volume } = tried!;
    const wrote = await engine.use((ready) => writeVolume(ready, volume)).catch(unlessRefused);
    if (!wrote && seen.has(volume.name)) break;
    seen.add(volume.name);
  }
  const container = await engine.start(describe);
  tried!.recordRefusal();
  return container;
}
