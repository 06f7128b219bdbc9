import type { RunnerProcess } from './process.js';

/** What a backend has for all its containers together. It sets the default size of the pool. */
export interface Capacity {
  memoryBytes: number;
  cpus: number;
}

/** A container that runs JavaScript in isolates. */
export interface RunnerSpec {
  /** The limit for the whole container, the runner's own needs included. */
  memoryBytes: number;
  /** The runner's command-line arguments. */
  args?: string[];
}

/** The limits of a command's container that can change after it has started. */
export interface CommandSize {
  memoryMb: number;
  pids: number;
}

/** A container that runs commands. The limits are the command's, and a backend adds what its runner needs. */
export interface CommandSpec extends CommandSize {
  image: string;
  cpus: number;
  diskMb: number;
  /** The memory that /proc shows. The default is `memoryMb`, but a container may start at a compiler's limit. */
  runMemoryMb?: number;
  /** The caller's own seccomp profile, as JSON text. */
  seccomp?: string | undefined;
}

export interface CommandRunner extends RunnerProcess {
  /** The environment variables that the image sets, and `USER`. */
  readonly env: Record<string, string>;
  /** Whether a command is unable to interfere with the runner, so that what the runner says afterwards can be trusted. */
  readonly tamperProof: boolean;
  /** Says why nothing in the container can use its loopback, if that is so. */
  readonly withoutLoopback?: string;
  /** Gives false if the container already holds more memory than the new size allows. */
  resize(size: CommandSize): Promise<boolean>;
}

/**
 * All that the SDK asks of whatever runs its containers. Each container has no network, a read-only root, no
 * capabilities and a seccomp filter, and does not outlive the process that started it. A backend that cannot enforce one
 * of these, or a limit, rejects with a HardwallError instead of starting the container.
 */
export interface ContainerBackend {
  /** Connects, and makes the runner's image available. It has no time limit, is called often, and caches its work. */
  prepare(): Promise<Capacity>;
  /** Makes a command's image available. Like `prepare`, it has no time limit and caches its work. */
  prepareImage(image: string): Promise<void>;
  /** Rejects unless the backend answers now. */
  ping(): Promise<void>;
  startRunner(spec: RunnerSpec): Promise<RunnerProcess>;
  startCommandRunner(spec: CommandSpec): Promise<CommandRunner>;
  /** Aborts whatever is in progress, and resolves when all its containers are gone. */
  close(): Promise<void>;
}
