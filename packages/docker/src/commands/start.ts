import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import { HardwallError } from '@hardwall/protocol/errors';
import { MIB } from '@hardwall/protocol/limits';
import type { RunnerProcess } from '@hardwall/protocol/process';
import type { Engine } from '../engine.js';
import { NODE_COMMAND } from '../image/runner-image.js';
import { ensureImage } from './images.js';
import { ensureMounts } from './mounts.js';
import { addCommandSettings, imageEnvironment } from './settings.js';

/** What the container is given for the runner, on top of the caller's limits. */
const RUNNER_ALLOWANCE = { memoryMb: 32, threads: 3 };
/** gVisor's own memory and threads count against the container's limits. */
const SANDBOXED_RUNTIME_ALLOWANCE = { memoryMb: 128, threads: 256 };
const OPEN_FILES = 4096;
/** How runc words cgroup v1's refusal of a limit. With v2 the kernel kills instead. */
const BELOW_USAGE = /current usage|resource busy/i;

const COMMAND = [
  ...NODE_COMMAND,
  '--v8-pool-size=1',
  '--max-semi-space-size=2',
  '--expose-gc',
  // Otherwise Node reads the image's.
  '--openssl-config=/dev/null',
  `${RUNNER_MOUNT}/runner/command.cjs`,
];

export interface Size {
  memoryMb: number;
  pids: number;
}

/** All that is fixed when a command's container starts. */
export interface CommandSpec extends Size {
  image: string;
  cpus: number;
  diskMb: number;
  /** The caller's own profile, as JSON text. */
  seccomp?: string | undefined;
}

export interface StartedCommandRunner {
  process: RunnerProcess;
  /** The image's variables. */
  env: Record<string, string>;
  /** False if the container already holds more memory than that. */
  resize(size: Size): Promise<boolean>;
}

/** The part of a start that may take any time. */
export function prepareCommands(engine: Engine, image: string, pull?: boolean): Promise<void> {
  return engine.use(async (ready) => {
    await ensureMounts(ready, (await ensureImage(ready, image, pull)).Id);
  });
}

export async function startCommandRunner(engine: Engine, spec: CommandSpec): Promise<StartedCommandRunner> {
  let env: Record<string, string> = {};
  let allowance = RUNNER_ALLOWANCE;
  const whole = ({ memoryMb, pids }: Size): { memoryBytes: number; pids: number } => ({
    memoryBytes: (memoryMb + allowance.memoryMb) * MIB,
    pids: pids + allowance.threads,
  });

  const container = await engine.start(async (ready) => {
    if (spec.cpus > ready.info.NCPU) {
      throw new HardwallError(
        'INVALID_OPTIONS',
        `limits.cpus: ${spec.cpus} is more than the engine's ${ready.info.NCPU}.`,
      );
    }
    const image = await ensureImage(ready, spec.image, false);
    const mounts = await ensureMounts(ready, image.Id);
    env = imageEnvironment(image);
    if (ready.sandboxedRuntime) allowance = SANDBOXED_RUNTIME_ALLOWANCE;
    return {
      // By id, so that the settings are for the very image that starts, even if its tag moves.
      image: image.Id,
      command: COMMAND,
      seccomp: spec.seccomp ?? (await engine.readProfile('program-v1')),
      limits: { ...whole(spec), cpus: spec.cpus, openFiles: OPEN_FILES },
      extend: (settings, uid) => addCommandSettings(settings, { uid, image, mounts, diskMb: spec.diskMb }),
    };
  });
  const resize = (size: Size): Promise<boolean> =>
    engine.use(() =>
      container.resize(whole(size)).then(
        () => true,
        (error: Error) => (BELOW_USAGE.test(error.message) ? false : Promise.reject(error)),
      ),
    );
  return { process: container, env, resize };
}
