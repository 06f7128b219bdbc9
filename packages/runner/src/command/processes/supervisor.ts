import { statfsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { TOOLS_VARIABLE, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import type { CommandExit, Launch } from '@hardwall/protocol/command';
import type { Send } from '../channel.js';
import type { Root } from '../files/root.js';
import { libc } from '../libc.js';
import type { Shield } from '../shield.js';
import { ToolRelay } from '../tool-relay.js';
import { Account } from './account.js';
import { type Counters, openCounters } from './counters.js';
import { launch, type Launched } from './launch.js';
import { readPipe, writePipe } from './pipes.js';
import { cpuMsFromProc, listProcesses, type ProcessEntry } from './table.js';

const { SIGKILL } = constants.signals;
const WNOHANG = 1;
const EVERY_CHILD = 0x40000000;
const TICK_MS = 20;
/** Time for a program that was refused a fork, or lost a child, to say so before it is killed. */
const BREACH_GRACE_MS = 100;
/** Past this, CPU time that no process owns up to is split evenly. */
const MAX_UNCLAIMED_CPU_MS = 100;
const MAX_SWEEPS = 100;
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
  account: Account;
  stdin: Socket;
  tools: ToolRelay | undefined;
  closeOutput: (() => void)[];
  /** What /proc showed of its processes at the last look. */
  seenCpuMs: number;
  killAt?: number;
}

/** Starts commands, meters them, and leaves nothing of one that has ended. */
export class Supervisor {
  readonly #commands = new Map<number, Command>();
  readonly #readCounters = openCounters();
  readonly #send: Send;
  readonly #shield: Shield;
  readonly #workspace: Root;
  #spentCpuMs = 0;
  #ticker: NodeJS.Timeout | undefined;

  constructor(send: Send, shield: Shield, workspace: Root) {
    this.#send = send;
    this.#shield = shield;
    this.#workspace = workspace;
    process.on('SIGCHLD', () => this.#reap());
  }

  /** Throws if `cwd` cannot be entered. A program that cannot start is an `exit`, as in a shell. */
  spawn(id: number, request: Launch, options: { cpuMs: number; tools: boolean }): void {
    this.#workspace.enter(request.cwd);
    const tools = options.tools ? new ToolRelay(id, this.#send) : undefined;
    if (tools) request.env[TOOLS_VARIABLE] = tools.name;
    const account = new Account(this.#meter());

    let child: Launched;
    try {
      child = this.#shield.asFirstVictim(() => launch(id, request));
    } catch (error) {
      tools?.close();
      const launchError = (error as NodeJS.ErrnoException).code ?? 'EINVAL';
      const exitCode = launchError === 'ENOENT' ? 127 : 126;
      const breach = launchError === 'EAGAIN' ? 'pids' : undefined;
      this.#send({ type: 'exit', id, exitCode, signal: null, launchError, breach, diskFull: false, cpuMs: 0 });
      return;
    }

    this.#commands.set(id, {
      id,
      pid: child.pid,
      cpuLimitMs: options.cpuMs,
      account,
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

  /** The caller waits for each `drained`, so nothing is still buffered. */
  endInput(id: number): void {
    this.#commands.get(id)?.stdin.destroy();
  }

  answer(id: number, call: number, line: Uint8Array): void {
    this.#commands.get(id)?.tools?.answer(call, line);
  }

  /** The rest of its processes go when the first is reaped. */
  kill(id: number): void {
    const command = this.#commands.get(id);
    if (command) libc.kill(-command.pid, SIGKILL);
  }

  #tick(): void {
    this.#meter(false);
    const now = performance.now();
    for (const command of this.#commands.values()) {
      const { account } = command;
      if (account.cpuMs > command.cpuLimitMs) {
        account.breach ??= 'cpu';
        command.killAt = now;
      }
      if (account.breach) command.killAt ??= now + BREACH_GRACE_MS;
      if (now >= (command.killAt ?? Infinity)) this.kill(command.id);
    }
  }

  /** Runs at every start and end too, so that the same commands were alive throughout what it charges. */
  #meter(settle = true): Counters {
    // Asked first, since asking brings the runner's part of the cgroup's counter up to date.
    const own = process.cpuUsage();
    const counters = this.#readCounters();
    const spent = counters.cpuMs === undefined ? cpuMsFromProc() : counters.cpuMs - (own.user + own.system) / 1000;
    if (this.#chargeCpu(spent - this.#spentCpuMs, settle)) this.#spentCpuMs = spent;
    for (const { account } of this.#commands.values()) account.update(counters, this.#commands.size === 1);
    return counters;
  }

  /**
   * The cgroup misses nothing, and /proc says whose it was: commands that overlap split the one by the other.
   * False if the time is left for later, because /proc, which counts in whole ticks, does not show it yet.
   */
  #chargeCpu(ms: number, settle: boolean): boolean {
    const commands = [...this.#commands.values()];
    if (commands.length <= 1) {
      for (const command of commands) {
        command.account.cpuMs += ms;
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
    if (total === 0 && !settle && ms < MAX_UNCLAIMED_CPU_MS) return false;
    commands.forEach(({ account }, at) => (account.cpuMs += ms * (total ? weights[at]! / total : 1 / commands.length)));
    return true;
  }

  #ownerOf({ session, mark }: ProcessEntry): Command | undefined {
    return this.#startedAs(session) ?? (mark === undefined ? undefined : this.#commands.get(mark));
  }

  #startedAs(pid: number): Command | undefined {
    return this.#commands.values().find((command) => command.pid === pid);
  }

  /** Orphans come to PID 1 as well. Left as zombies, they would use up the pids limit. */
  #reap(): void {
    const status = new Int32Array(1);
    const usage = new BigInt64Array(18);
    for (let pid: number; (pid = libc.wait4(-1, status, WNOHANG | EVERY_CHILD, usage)) > 0;) {
      const command = this.#startedAs(pid);
      if (command) this.#finish(command, status[0]!, Number(usage[RU_MAXRSS]));
    }
  }

  #finish(command: Command, status: number, residentKb: number): void {
    this.#meter();
    this.#commands.delete(command.id);
    this.#sweep(command);
    command.stdin.destroy();
    command.tools?.close();
    for (const close of command.closeOutput) close();

    const { account } = command;
    const signal = status & 0x7f;
    const exit: CommandExit = {
      exitCode: signal ? null : (status >> 8) & 0xff,
      signal: signal ? (SIGNAL_NAMES.get(signal) ?? `SIG${signal}`) : null,
      breach: account.breach ?? (status === 0 ? undefined : account.sharedBreach),
      diskFull: status !== 0 && WRITABLE_MOUNTS.some(isFull),
      cpuMs: Math.max(0, account.cpuMs),
      memoryBytes: peakMemory(account, residentKb),
    };
    this.#send({ type: 'exit', id: command.id, ...exit });
  }

  #sweep(ended: Command): void {
    if (this.#commands.size === 0) {
      clearInterval(this.#ticker);
      this.#ticker = undefined;
      // One call reaches every process but PID 1, and no fork can slip past it.
      libc.kill(-1, SIGKILL);
      while (libc.wait4(-1, null, EVERY_CHILD, null) > 0 || libc.errno() === constants.errno.EINTR);
      return;
    }
    libc.kill(-ended.pid, SIGKILL);
    for (let round = 0; round < MAX_SWEEPS; round++) {
      const strays = listProcesses().filter((entry) => !this.#ownerOf(entry));
      // A zombie is signalled too: its other threads may still run.
      for (const { pid } of strays) libc.kill(pid, SIGKILL);
      if (strays.every((entry) => entry.zombie)) return;
    }
  }
}

function isFull(path: string): boolean {
  const { bavail, ffree, files } = statfsSync(path);
  return bavail === 0 || (files > 0 && ffree === 0);
}

/** wait4 catches a peak between two samples. It starts from the runner's own size, so it counts only above that. */
function peakMemory(account: Account, residentKb: number): number | undefined {
  if (residentKb <= process.resourceUsage().maxRSS) return account.memoryBytes;
  return Math.max(account.memoryBytes ?? 0, residentKb * 1024);
}
