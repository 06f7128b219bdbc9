import { statfsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { TOOLS_VARIABLE, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import type { CommandExit, Launch } from '@hardwall/protocol/command';
import type { Send } from '../channel.js';
import type { RootDirectory } from '../files/root.js';
import { libc } from '../libc.js';
import type { SelfProtection } from '../self-protection.js';
import { ToolRelay } from '../tool-relay.js';
import { CommandUsage } from './usage.js';
import { type Counters, openCounters } from './counters.js';
import { launch, type Launched } from './launch.js';
import { readPipe, writePipe } from './pipes.js';
import { cpuMsFromProc, listProcesses, type ProcessEntry } from './ownership.js';

const { SIGKILL } = constants.signals;
const WNOHANG = 1;
const EVERY_CHILD = 0x40000000;
const TICK_MS = 20;
/**
 * After a fork is refused or a child is killed for memory, the program has this long to report it before it is killed.
 */
const BREACH_GRACE_MS = 100;
/** Once this much CPU time cannot be attributed to any process, it is split evenly among the commands. */
const MAX_UNCLAIMED_CPU_MS = 100;
const MAX_KILL_ROUNDS = 100;
const RU_MAXRSS = 4;
const SIGNAL_NAMES = new Map(
  Object.entries(constants.signals)
    .map(([name, number]) => [number, name] as const)
    .reverse(),
);

interface Command {
  id: number;
  pid: number;
  cpuLimitMs: number;
  usage: CommandUsage;
  stdin: Socket;
  tools: ToolRelay | undefined;
  closeOutput: (() => void)[];
  /** The CPU time that /proc showed for this command's processes at the last sample. */
  seenCpuMs: number;
  killAt?: number;
}

/** Starts commands, measures what they use, and kills every process that a command leaves behind. */
export class Supervisor {
  readonly #commands = new Map<number, Command>();
  readonly #readCounters = openCounters();
  readonly #send: Send;
  readonly #protection: SelfProtection;
  readonly #workspace: RootDirectory;
  #chargedCpuMs = 0;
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
  spawn(id: number, request: Launch, options: { cpuMs: number; tools: boolean }): void {
    this.#workspace.enter(request.cwd);
    const tools = options.tools ? new ToolRelay(id, this.#send) : undefined;
    if (tools) request.env[TOOLS_VARIABLE] = tools.name;
    const usage = new CommandUsage(this.#updateUsage());

    let child: Launched;
    try {
      child = this.#protection.withHighOomScore(() => launch(id, request));
    } catch (error) {
      tools?.close();
      const launchError = (error as NodeJS.ErrnoException).code ?? 'EINVAL';
      const exitCode = launchError === 'ENOENT' ? 127 : 126;
      const exceededLimit = launchError === 'EAGAIN' ? 'pids' : undefined;
      this.#send({ type: 'exit', id, exitCode, signal: null, launchError, exceededLimit, diskFull: false, cpuMs: 0 });
      return;
    }

    this.#commands.set(id, {
      id,
      pid: child.pid,
      cpuLimitMs: options.cpuMs,
      usage,
      tools,
      stdin: writePipe(child.stdin),
      closeOutput: (['stdout', 'stderr'] as const).map((stream) =>
        readPipe(child[stream], (bytes) => this.#send({ type: 'output', id, stream }, bytes)),
      ),
      seenCpuMs: 0,
    });
    this.#ticker ??= setInterval(() => this.#tick(), TICK_MS);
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

  answer(id: number, call: number, line: Uint8Array): void {
    this.#commands.get(id)?.tools?.answer(call, line);
  }

  /**
   * Kills the command's process group. Any other processes of the command are killed when its first process is reaped.
   */
  kill(id: number): void {
    const command = this.#commands.get(id);
    if (command) libc.kill(-command.pid, SIGKILL);
  }

  #tick(): void {
    this.#updateUsage(false);
    const now = performance.now();
    for (const command of this.#commands.values()) {
      const { usage } = command;
      if (usage.cpuMs > command.cpuLimitMs) {
        usage.exceededLimit ??= 'cpu';
        command.killAt = now;
      }
      if (usage.exceededLimit) command.killAt ??= now + BREACH_GRACE_MS;
      if (now >= (command.killAt ?? Infinity)) this.kill(command.id);
    }
  }

  /**
   * Reads the counters and updates each command's usage. It also runs whenever a command starts or ends, so that the
   * same commands were running throughout each interval that it accounts for.
   */
  #updateUsage(mustCharge = true): Counters {
    // This is read first, because reading it brings the runner's share of the cgroup's counter up to date.
    const own = process.cpuUsage();
    const counters = this.#readCounters();
    const totalCpuMs = counters.cpuMs === undefined ? cpuMsFromProc() : counters.cpuMs - (own.user + own.system) / 1000;
    if (this.#chargeCpu(totalCpuMs - this.#chargedCpuMs, mustCharge)) this.#chargedCpuMs = totalCpuMs;
    for (const { usage } of this.#commands.values()) usage.update(counters, this.#commands.size === 1);
    return counters;
  }

  /**
   * Divides CPU time among the running commands. The cgroup's total is exact, but only /proc shows whose time it was,
   * so the total is split in the proportions that /proc shows. /proc counts in whole ticks and may not show the time
   * yet. In that case this returns false, and the time is divided later.
   */
  #chargeCpu(ms: number, mustCharge: boolean): boolean {
    const commands = [...this.#commands.values()];
    if (commands.length <= 1) {
      for (const command of commands) {
        command.usage.cpuMs += ms;
        command.seenCpuMs += ms;
      }
      return true;
    }
    const seen = Map.groupBy(listProcesses(), (entry) => this.#ownerOf(entry));
    const weights = commands.map((command) => {
      const before = command.seenCpuMs;
      command.seenCpuMs = (seen.get(command) ?? []).reduce((sum, entry) => sum + entry.cpuMs, 0);
      return Math.max(0, command.seenCpuMs - before);
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    if (total === 0 && !mustCharge && ms < MAX_UNCLAIMED_CPU_MS) return false;
    commands.forEach(({ usage }, at) => (usage.cpuMs += ms * (total ? weights[at]! / total : 1 / commands.length)));
    return true;
  }

  #ownerOf({ session, mark }: ProcessEntry): Command | undefined {
    return this.#commandWithPid(session) ?? (mark === undefined ? undefined : this.#commands.get(mark));
  }

  #commandWithPid(pid: number): Command | undefined {
    return this.#commands.values().find((command) => command.pid === pid);
  }

  /** Reaps every child that has exited. That includes orphans, which would use up the pids limit if left as zombies. */
  #reap(): void {
    const status = new Int32Array(1);
    const rusage = new BigInt64Array(18);
    for (let pid: number; (pid = libc.wait4(-1, status, WNOHANG | EVERY_CHILD, rusage)) > 0;) {
      const command = this.#commandWithPid(pid);
      if (command) this.#finish(command, status[0]!, Number(rusage[RU_MAXRSS]));
    }
  }

  #finish(command: Command, status: number, residentKb: number): void {
    this.#updateUsage();
    this.#commands.delete(command.id);
    this.#killLeftovers(command);
    command.stdin.destroy();
    command.tools?.close();
    for (const close of command.closeOutput) close();

    const { usage } = command;
    const signal = status & 0x7f;
    const exit: CommandExit = {
      exitCode: signal ? null : (status >> 8) & 0xff,
      signal: signal ? (SIGNAL_NAMES.get(signal) ?? `SIG${signal}`) : null,
      exceededLimit: usage.exceededLimit ?? (status === 0 ? undefined : usage.sharedExceededLimit),
      diskFull: status !== 0 && WRITABLE_MOUNTS.some(isFull),
      cpuMs: Math.max(0, usage.cpuMs),
      memoryBytes: peakMemory(usage, residentKb),
    };
    this.#send({ type: 'exit', id: command.id, ...exit });
  }

  #killLeftovers(ended: Command): void {
    if (this.#commands.size === 0) {
      clearInterval(this.#ticker);
      this.#ticker = undefined;
      // This one call signals every process except PID 1, and a process cannot escape it by forking.
      libc.kill(-1, SIGKILL);
      while (libc.wait4(-1, null, EVERY_CHILD, null) > 0 || libc.errno() === constants.errno.EINTR);
      return;
    }
    libc.kill(-ended.pid, SIGKILL);
    for (let round = 0; round < MAX_KILL_ROUNDS; round++) {
      const unowned = listProcesses().filter((entry) => !this.#ownerOf(entry));
      // Zombies are signalled too, because their other threads may still be running.
      for (const { pid } of unowned) libc.kill(pid, SIGKILL);
      if (unowned.every((entry) => entry.zombie)) return;
    }
  }
}

function isFull(path: string): boolean {
  const { bavail, ffree, files } = statfsSync(path);
  return bavail === 0 || (files > 0 && ffree === 0);
}

/**
 * Returns a command's peak memory. The figure from wait4 catches a peak between two samples. A child inherits that
 * figure from the runner, so it is used only when it is above the runner's own.
 */
function peakMemory(usage: CommandUsage, residentKb: number): number | undefined {
  if (residentKb <= process.resourceUsage().maxRSS) return usage.memoryBytes;
  return Math.max(usage.memoryBytes ?? 0, residentKb * 1024);
}
