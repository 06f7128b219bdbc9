import { statfsSync } from 'node:fs';
import { constants } from 'node:os';
import { TOOLS_VARIABLE, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import type { CommandExit, Launch, OutputStream, TerminalSize } from '@hardwall/protocol/command';
import { now } from '../../clock.js';
import type { Send } from '../channel.js';
import type { RootDirectory } from '../files/root.js';
import { libc } from '../libc.js';
import type { SelfProtection } from '../self-protection.js';
import { ToolRelay } from '../tool-relay.js';
import { launch, type Launched } from './launch.js';
import { Meter, type Metered } from './meter.js';
import { listProcesses, type ProcessEntry } from './ownership.js';
import { PIPE_BYTES, readPipe, writePipe, type Input, type PipeReader } from './pipes.js';
import { reapAll, type Reaped } from './reaping.js';
import { Terminal } from './terminal.js';
import { CommandUsage } from './usage.js';

const { SIGKILL, SIGSTOP, SIGSYS } = constants.signals;
const TICK_MS = 20;
/**
 * After a fork is refused or a child is killed for memory, the program has this long to report it before it is killed.
 */
const BREACH_GRACE_MS = 100;
const MAX_KILL_ROUNDS = 100;
const SIGNAL_NAMES = new Map(
  Object.entries(constants.signals)
    .map(([name, number]) => [number, name] as const)
    .reverse(),
);

interface Command extends Metered {
  id: number;
  pid: number;
  cpuLimitMs: number;
  stdin: Input;
  tools: ToolRelay | undefined;
  pipes: PipeReader[];
  /** An interpreter has a budget for each cell. `sinceMs` is the CPU time that it had used before. */
  budget?: { number: number; sinceMs: number; cpuMs: number };
  childKilledBySeccomp?: boolean;
  killAt?: number;
}

/** Starts commands, measures what they use, and kills every process that a command leaves behind. */
export class Supervisor {
  readonly #commands = new Map<number, Command>();
  readonly #commandsByPid = new Map<number, Command>();
  readonly #meter = new Meter(this.#commands, (entry) => this.#ownerOf(entry));
  readonly #send: Send;
  readonly #protection: SelfProtection;
  readonly #workspace: RootDirectory;
  #ticker: NodeJS.Timeout | undefined;

  constructor(send: Send, protection: SelfProtection, workspace: RootDirectory) {
    this.#send = send;
    this.#protection = protection;
    this.#workspace = workspace;
    process.on('SIGCHLD', () => this.#reap());
  }

  /**
   * Starts a command, and throws if `cwd` cannot be entered. As in a shell, a program that cannot start is an `exit`.
   */
  spawn(
    id: number,
    request: Launch,
    options: { cpuMs: number; memoryBytes?: number; tools: boolean; channel?: boolean },
  ): void {
    this.#workspace.enter(request.cwd);
    const tools = options.tools ? new ToolRelay(id, this.#send) : undefined;
    if (tools) request.env[TOOLS_VARIABLE] = tools.name;
    const usage = new CommandUsage(this.#meter.update(), options.memoryBytes);

    let child: Launched;
    try {
      child = this.#protection.withHighOomScore(() => launch(id, request, options.channel));
    } catch (error) {
      tools?.close();
      const launchError = (error as NodeJS.ErrnoException).code ?? 'EINVAL';
      const exitCode = launchError === 'ENOENT' ? 127 : 126;
      const exceededLimit = launchError === 'EAGAIN' ? 'pids' : undefined;
      this.#send({ type: 'exit', id, exitCode, signal: null, launchError, exceededLimit, diskFull: false, cpuMs: 0 });
      return;
    }

    this.#meter.discount(child.launcherCpuMs);
    const { stdio } = child;
    const relay = (stream: OutputStream) => (bytes: Uint8Array) => this.#send({ type: 'output', id, stream }, bytes);
    const command: Command = {
      id,
      pid: child.pid,
      cpuLimitMs: options.cpuMs,
      usage,
      tools,
      ...(stdio instanceof Terminal
        ? { stdin: stdio, pipes: [stdio.read(relay('stdout'))] }
        : {
            stdin: writePipe(stdio.stdin),
            pipes: [readPipe(stdio.stdout, relay('stdout')), readPipe(stdio.stderr, relay('stderr'))],
          }),
      seenCpuMs: 0,
    };
    if (child.channel !== undefined) this.#relayChannel(command, child.channel);
    this.#commands.set(id, command);
    this.#commandsByPid.set(child.pid, command);
    if (this.#commands.size > 1) this.shareMemory();
    this.#ticker ??= setInterval(() => this.#tick(), TICK_MS);
  }

  /** Notes that something other than a lone command is about to change the container's memory. */
  shareMemory(): void {
    for (const { usage } of this.#commands.values()) usage.memory.shared = true;
  }

  write(id: number, bytes: Uint8Array): void {
    this.#commands.get(id)?.stdin.write(bytes, (error) => {
      if (this.#commands.has(id)) this.#send({ type: 'drained', id, closed: Boolean(error) });
    });
  }

  /** Closes a command's stdin. No input is lost, because the host waits for `drained` after each write. */
  endInput(id: number): void {
    this.#commands.get(id)?.stdin.destroy();
  }

  resize(id: number, size: TerminalSize): void {
    const stdin = this.#commands.get(id)?.stdin;
    if (stdin instanceof Terminal) stdin.resize(size);
  }

  answer(id: number, call: number, line: Uint8Array): void {
    this.#commands.get(id)?.tools?.answer(call, line);
  }

  /**
   * Kills the command's process group. Any other processes of the command are killed when its first process is reaped.
   */
  kill(id: number, signal = SIGKILL): void {
    const command = this.#commands.get(id);
    if (command) libc.kill(-command.pid, signal);
  }

  setBudget(id: number, number: number, cpuMs: number): void {
    const command = this.#commands.get(id);
    this.#meter.update();
    if (command) command.budget = { number, sinceMs: command.usage.cpuMs, cpuMs };
  }

  #relayChannel(command: Command, fd: number): void {
    const { id, usage } = command;
    const streams = [...command.pipes];
    const relay = (bytes: Uint8Array): void => {
      // What the program printed before this message must arrive before it.
      for (const pipe of streams) pipe.drain();
      this.#meter.update();
      // A program that is about to be killed for a limit must not first report success.
      if (usage.exceededLimit || usage.memory.sampledOverLimit) return;
      const cpuMs = Math.max(0, usage.cpuMs - (command.budget?.sinceMs ?? 0));
      this.#send({ type: 'channel', id, cpuMs, memoryBytes: usage.memoryBytes }, bytes);
    };
    command.pipes.push(readPipe(fd, relay, Buffer.alloc(PIPE_BYTES)));
  }

  #tick(): void {
    this.#meter.sample();
    const time = now();
    for (const command of this.#commands.values()) {
      const { usage, budget } = command;
      if (budget && usage.cpuMs - budget.sinceMs > budget.cpuMs) {
        budget.cpuMs = Infinity;
        this.#send({ type: 'overspent', id: command.id, budget: budget.number });
      }
      if (usage.memory.sampledOverLimit) usage.exceededLimit ??= 'memory';
      if (usage.cpuMs > command.cpuLimitMs) {
        usage.exceededLimit ??= 'cpu';
        command.killAt = time;
      }
      if (usage.exceededLimit) command.killAt ??= time + BREACH_GRACE_MS;
      if (time >= (command.killAt ?? Infinity)) this.kill(command.id);
    }
  }

  #ownerOf(entry: ProcessEntry): Command | undefined {
    return this.#commandsByPid.get(entry.session) ?? this.#commands.get(entry.mark() ?? -1);
  }

  /** Reaps every child that has exited. That includes orphans, which would use up the pids limit if left as zombies. */
  #reap(): void {
    for (const ended of reapAll(-1, { block: false })) {
      const [first] = this.#commands.values();
      const command = this.#commandsByPid.get(ended.pid);
      if (command) this.#finish(command, ended);
      // Once another command has run beside it, an orphan may be that one's.
      else if (first && !first.usage.memory.shared) noteOrphan(first, ended);
    }
  }

  #finish(command: Command, ended: Reaped): void {
    const { usage } = command;
    this.#meter.settle(command, ended);
    usage.memory.noteEnded(ended);
    this.#commands.delete(command.id);
    this.#commandsByPid.delete(command.pid);
    for (const orphan of reapAll(-command.pid, { block: false })) noteOrphan(command, orphan);
    const leftRunning = this.#killLeftovers(command);
    command.tools?.close();
    for (const pipe of command.pipes) pipe.close();
    command.stdin.destroy();

    usage.judgeMemory();
    const { exitCode, signal } = ended;
    const exit: CommandExit = {
      exitCode,
      signal: signal ? (SIGNAL_NAMES.get(signal) ?? `SIG${signal}`) : null,
      exceededLimit: usage.exceededLimit ?? (exitCode === 0 ? undefined : usage.sharedExceededLimit),
      diskFull: exitCode !== 0 && WRITABLE_MOUNTS.some(isFull),
      childKilledBySeccomp: command.childKilledBySeccomp,
      leftRunning,
      cpuMs: Math.max(0, usage.cpuMs),
      memoryBytes: usage.memoryBytes,
    };
    this.#send({ type: 'exit', id: command.id, ...exit });
  }

  /** Gives the number of processes that were still running. */
  #killLeftovers(ended: Command): number {
    if (this.#commands.size === 0) {
      clearInterval(this.#ticker);
      this.#ticker = undefined;
      // This one call signals every process except PID 1, and a process cannot escape it by forking.
      libc.kill(-1, SIGKILL);
      const orphans = [...reapAll(-1, { block: true })];
      if (!ended.usage.memory.shared) for (const orphan of orphans) noteOrphan(ended, orphan);
      return orphans.filter(({ signal }) => signal === SIGKILL).length;
    }
    // They are stopped first, so that they can be counted.
    libc.kill(-ended.pid, SIGSTOP);
    let running: number | undefined;
    for (let round = 0; round < MAX_KILL_ROUNDS; round++) {
      const unowned = listProcesses((pid) => this.#commandsByPid.has(pid)).filter((entry) => !this.#ownerOf(entry));
      running ??= unowned.filter(({ zombie }) => !zombie).length;
      libc.kill(-ended.pid, SIGKILL);
      // Zombies are signalled too, because their other threads may still be running.
      for (const { pid } of unowned) libc.kill(pid, SIGKILL);
      if (unowned.every((entry) => entry.zombie)) break;
    }
    return running ?? 0;
  }
}

/** Accounts for a process whose parent did not wait for it. */
function noteOrphan(command: Command, orphan: Reaped): void {
  command.usage.memory.noteEnded(orphan);
  if (orphan.signal === SIGSYS) command.childKilledBySeccomp = true;
}

function isFull(path: string): boolean {
  const { bavail, ffree, files } = statfsSync(path);
  return bavail === 0 || (files > 0 && ffree === 0);
}
