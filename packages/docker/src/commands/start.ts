import type { CommandRunner, CommandSize, CommandSpec } from '@hardwall/protocol/backend';
import { COMMAND_OPEN_FILES, COMMAND_RUNNER_COMMAND, RUNNER_ALLOWANCE } from '@hardwall/protocol/container';
import { HardwallError } from '@hardwall/protocol/errors';
import { MIB } from '@hardwall/protocol/limits';
import type { Engine } from '../engine.js';
import { userName } from '../linux/accounts.js';
import { startWithLinuxFiles } from '../linux/start.js';
import { ensureImage } from './images.js';
import { ensureMounts } from './mounts.js';
import { addCommandSettings, imageEnvironment } from './settings.js';

/** gVisor's own memory and threads count against the container's limits. */
const SANDBOXED_RUNTIME_ALLOWANCE = { memoryMb: 128, threads: 256 };
/** runc's message when cgroup v1 refuses a limit below the current usage. With v2 the kernel kills instead. */
const BELOW_USAGE = /current usage|resource busy/i;

/** Does the part of a start that has no time limit: pulling the image and filling the runner's volume. */
export function prepareCommandImage(engine: Engine, image: string, pull?: boolean): Promise<void> {
  return engine.use(async (ready) => {
    await ensureMounts(ready, (await ensureImage(ready, image, pull)).Id);
  });
}

export async function startCommandRunner(engine: Engine, spec: CommandSpec): Promise<CommandRunner> {
  let env: Record<string, string> = {};
  let allowance = RUNNER_ALLOWANCE;
  let tamperProof = false;
  const withAllowance = ({ memoryMb, pids }: CommandSize): { memoryBytes: number; pids: number } => ({
    memoryBytes: (memoryMb + allowance.memoryMb) * MIB,
    pids: pids + allowance.threads,
  });

  const container = await startWithLinuxFiles(engine, async (ready) => {
    if (spec.cpus > ready.info.NCPU) {
      throw new HardwallError(
        'INVALID_OPTIONS',
        `limits.cpus: ${spec.cpus} is more than the engine's ${ready.info.NCPU}.`,
      );
    }
    const image = await ensureImage(ready, spec.image, false);
    const { mounts, accounts, folderOf } = await ensureMounts(ready, image.Id);
    env = { ...imageEnvironment(image), USER: userName(accounts) };
    // The runner's protection rests on Linux's own rules for PID 1, and on the shipped seccomp profile.
    tamperProof = !ready.sandboxedRuntime && spec.seccomp === undefined;
    if (ready.sandboxedRuntime) allowance = SANDBOXED_RUNTIME_ALLOWANCE;
    return {
      // The image is named by its id, so that these settings match the image that starts even if its tag moves.
      image: image.Id,
      command: [...COMMAND_RUNNER_COMMAND],
      seccomp: spec.seccomp ?? (await engine.readProfile('program-v1')),
      limits: { ...withAllowance(spec), cpus: spec.cpus, openFiles: COMMAND_OPEN_FILES },
      extend: (settings, uid) => addCommandSettings(settings, { uid, image, mounts, diskMb: spec.diskMb }),
      machine: {
        memoryMb: spec.runMemoryMb ?? spec.memoryMb,
        cores: Math.ceil(spec.cpus),
        architecture: ready.architecture,
      },
      accounts,
      folderOf,
    };
  });
  const resize = (size: CommandSize): Promise<boolean> =>
    engine.use(() =>
      container.resize(withAllowance(size)).then(
        () => true,
        (error: Error) => (BELOW_USAGE.test(error.message) ? false : Promise.reject(error)),
      ),
    );
  const { input, output, ended } = container;
  return {
    input,
    output,
    ended,
    env,
    tamperProof,
    resize,
    kill: () => container.kill(),
    keepAlive: (held) => container.keepAlive(held),
  };
}
