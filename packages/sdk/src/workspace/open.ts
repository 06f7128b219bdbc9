import { DEFAULT_LIMITS, invalidOptions, messageOf, MIB } from '@hardwall/protocol';
import { Command } from '../exec/command.js';
import type { Commands } from '../exec/commands.js';
import { type CommandContainer, ContainerLost } from '../exec/container.js';
import { FileRefusal, writeFiles } from '../exec/file-requests.js';
import {
  EXEC_LIMITS,
  inputFiles,
  makeCommandJob,
  resolveCommandLimits,
  totalBytes,
  withDefaults,
} from '../exec/job.js';
import { workspacePath } from '../exec/paths.js';
import type { ExecDefaults, ExecLimits, ExecResult } from '../exec/types.js';
import type { OpenWorkspace, WorkspacePurpose } from '../executor.js';
import { cancelled } from '../lifecycle/failures.js';
import { workspaceCells } from '../python/places.js';
import { withinQueueMs } from '../pool/queue-time.js';
import type { Session } from '../sessions/session.js';
import type { SandboxState } from '../state.js';
import { type Archive, archiveBytes, pack, unpack } from './archives.js';
import { fileMethods } from './files.js';
import { workspacePorts } from './ports.js';
import { fileStreams, type FileStreams } from './streams.js';
import { readLoad, Turns } from './turns.js';
import type { Snapshot, WorkspaceOptions, WorkspaceRequest } from './types.js';

/** These are enough for an ordinary repository's tests. */
const WORKSPACE_LIMITS = {
  timeoutMs: 300_000,
  cpus: 2,
  memoryMb: 2048,
  pids: 512,
  diskMb: 1024,
  transferBytes: 256 * MIB,
};

export function defaultWorkspaceLimits(purpose: WorkspacePurpose | undefined): typeof WORKSPACE_LIMITS {
  const { cpus, memoryMb, pids, diskMb } = purpose ? EXEC_LIMITS : WORKSPACE_LIMITS;
  return { ...WORKSPACE_LIMITS, cpus, memoryMb, pids, diskMb };
}

export interface LocalWorkspace extends OpenWorkspace {
  /** The limits that its commands inherit. */
  limits: Partial<ExecLimits>;
  streams: FileStreams;
}

/** What a snapshot or a fork needs to know of how its workspace was opened. */
interface Origin extends Pick<Snapshot, 'image' | 'limits'> {
  reopen(archive: Archive): Promise<LocalWorkspace>;
}

function workspaceOn(
  state: SandboxState,
  session: Session,
  container: CommandContainer,
  defaults: ExecDefaults,
  origin: Origin,
): LocalWorkspace {
  const { transferBytes, diskMb, pids } = resolveCommandLimits(defaults).run;
  const running = new Set<Command>();
  const turns = new Turns(pids, () => readLoad(container));
  session.hold(container.lease);
  const cancelAll = (why: string): void =>
    running.forEach(({ lifecycle }) => lifecycle.control.interrupt(cancelled(why)));
  let lost = false;
  session.beforeClose = () => cancelAll('its workspace was closed.');
  session.onEnd((ending) => {
    // Only services can be running when a workspace ends for lack of use.
    if (!lost && ending.code === 'SESSION_CLOSED') cancelAll(messageOf(ending));
    container.end('the workspace was closed');
  });
  container.onLost = ({ end, message }) => {
    lost = true;
    const outOfMemory = 'cause' in end && end.cause === 'out-of-memory';
    session.end(outOfMemory ? 'its files and programs filled limits.memoryMb' : `its container was lost: ${message}`);
  };

  function explain(error: unknown): never {
    throw error instanceof FileRefusal ? error.toPublic() : error instanceof ContainerLost ? session.ending : error;
  }
  const use = <T>(work: () => Promise<T>): Promise<T> => session.use(work).catch(explain);

  /** With no path, it has the workspace and HOME, which are on two mounts. */
  async function* archive(path?: string): AsyncGenerator<Uint8Array> {
    try {
      yield* pack(container, path, (path === undefined ? 2 : 1) * archiveBytes(diskMb));
    } catch (error) {
      explain(error);
    }
  }

  function create(request: WorkspaceRequest, waitsItsTurn: boolean): Command {
    session.requireOpen();
    const job = makeCommandJob(withDefaults(defaults, request), true);
    const command: Command = new Command(state.scope, job, {
      shared: true,
      async acquire(signal) {
        if (waitsItsTurn) await turns.take(command, job.table.entries.size > 0, signal);
        return container;
      },
      release: () => turns.end(command),
    });
    return command;
  }

  /** A service does not count as use, or a forgotten workspace would never end. */
  function track(command: Command, result: Promise<ExecResult>, isService = false): Promise<ExecResult> {
    running.add(command);
    return (isService ? result.catch(explain) : use(() => result)).finally(() => running.delete(command));
  }

  return {
    id: session.id,
    limits: defaults.limits as Partial<ExecLimits>,
    copyBytes: Math.min(transferBytes, diskMb * MIB),
    files: fileMethods(container, use, transferBytes),
    streams: fileStreams(container, use, transferBytes),
    use,
    exec(request) {
      const command = create(request, true);
      return track(command, command.result());
    },
    async start(request) {
      const command = create(request, false);
      const { result, write, steer } = command.start();
      const tracked = track(command, result, request.service);
      // Starting a service is a use, and so is writing to it.
      const touch = (): void => void use(async () => {}).catch(() => {});
      touch();
      return { result: tracked, steer, write: (bytes) => write(bytes).finally(touch) };
    },
    pack: (path) => archive(workspacePath(path, 'path')),
    snapshot: () => use(() => state.snapshots.save(origin, archive())),
    fork: () => use(() => origin.reopen(archive())),
    cell: workspaceCells(state, session, container, defaults),
    ports: workspacePorts(session, container),
    close: () => session.close(),
  };
}

export async function openWorkspace(
  state: SandboxState,
  commands: Commands,
  { files: givenFiles, signal, from, ...options }: WorkspaceOptions & ExecDefaults,
  purpose?: WorkspacePurpose,
  archive: Archive | undefined = from === undefined ? undefined : state.snapshots.read(from),
): Promise<LocalWorkspace> {
  const files = inputFiles(givenFiles);
  const bytes = totalBytes(files);
  const { idleMs = DEFAULT_LIMITS.idleMs, ...chosen } = options.limits ?? {};
  const limits = { ...defaultWorkspaceLimits(purpose), ...chosen } as typeof WORKSPACE_LIMITS;
  // A compiler shares the workspace's memory and processes.
  const compileLimits = { ...options.compileLimits, memoryMb: limits.memoryMb, pids: limits.pids };
  const defaults = { ...options, limits, compileLimits };
  if (bytes > limits.transferBytes)
    throw invalidOptions(`files hold more than ${limits.transferBytes} bytes. Raise limits.transferBytes.`);
  const spec = commands.spec(defaults, resolveCommandLimits(defaults).run);
  const origin: Origin = {
    image: spec.image,
    // The default share of the processor depends on the machine, so it is not kept.
    limits: { ...limits, cpus: chosen.cpus, idleMs },
    reopen: (copy) => openWorkspace(state, commands, options, purpose, copy),
  };

  return state.sessions.open('workspace', idleMs, async (session) => {
    signal?.throwIfAborted();
    if (chosen.cpus === undefined) {
      const { containers } = state.workers.pools;
      await containers.backend();
      spec.cpus = limits.cpus = Math.min(limits.cpus, containers.capacity!.cpus);
    }
    const container = await withinQueueMs(options.limits?.queueMs, signal, (signal) =>
      commands.acquire(spec, { bytes, signal }),
    );
    const workspace = workspaceOn(state, session, container, defaults, origin);
    if (archive) await workspace.use(() => unpack(container, archive, signal));
    await workspace.use(() => writeFiles(container, files));
    session.requireOpen();
    return (session.opened = workspace);
  });
}
