import { encodeFrame, FrameReader, MAX_RUNNER_HEADER_BYTES, MIB, ProtocolError } from '@hardwall/protocol';
import { packValue, VALUE_PREFIX_BYTES } from '@hardwall/protocol';
import { RUNNER_MOUNT, type OutputStream } from '@hardwall/protocol/command';
import { interpreterMessage, type InterpreterMessage, type InterpreterRequest } from '@hardwall/protocol/python';
import { ByteQueue } from '../byte-queue.js';
import { Capture } from '../exec/capture.js';
import { KILL_MS } from '../exec/command.js';
import type { CommandContainer, ContainerLost } from '../exec/container.js';
import { environment } from '../exec/plan.js';
import { ContainerProcess, type ProcessOptions } from '../exec/process.js';
import type { ExecLimits } from '../exec/types.js';
import type { RunClock } from '../lifecycle/clock.js';
import type { Usage } from '../lifecycle/result.js';
import { defined } from '../options/parse.js';
import type { InterpreterEnd } from './failures.js';
import type { CellJob } from './job.js';
import { pythonManifest } from './names.js';

const FOLDER = `${RUNNER_MOUNT}/runner/python`;
/** While more than this waits to be written to the interpreter, no further reply is encoded. */
const BACKLOG_BYTES = MIB;
const STARTUP_TEXT_BYTES = 2000;
/** Each message costs this process some time, however small it is. */
const MIN_DISCARD_BYTES = 64;
const NO_CELL = { error: { name: 'AbortError', message: 'A tool can be called only while a cell runs.' } };
const NO_CELL_LINE = Buffer.from(`${JSON.stringify(NO_CELL)}\n`);

/** The cell that is running. */
export interface CellListener {
  readonly clock: RunClock;
  /** Throws a ProtocolError for a message that it does not accept. */
  message(message: Exclude<InterpreterMessage, { type: 'ready' }>, payload: Buffer): void;
  output(stream: OutputStream, bytes: Buffer): void;
  /** Takes a call from the tool socket, which `hardwall.tools` and `hardwall-tool` use. */
  socketCall(id: number, line: Buffer): void;
  overspent(): void;
  ended(end: InterpreterEnd): void;
}

/** One Python process in a container. It runs with the guest's code, so a bad message ends it and nothing else. */
export class Interpreter {
  readonly container: CommandContainer;
  /** Resolves when it can take a cell, or has ended. */
  readonly settled: Promise<void>;
  /** What it printed before it was ready. */
  readonly startupText = new Capture(STARTUP_TEXT_BYTES);
  /** What the runner measured at the last message. */
  usage: Pick<Usage, 'cpuMs' | 'memoryBytes'> = {};
  /** The globals to set before its first cell. */
  readonly initialData: CellJob['data'] = [];
  ready = false;
  end: InterpreterEnd | undefined;
  readonly #process: ContainerProcess;
  readonly #limits: ExecLimits;
  readonly #settled = Promise.withResolvers<void>();
  readonly #reader = new FrameReader({ headerBytes: MAX_RUNNER_HEADER_BYTES, payloadBytes: 0 });
  readonly #unsent = new ByteQueue();
  readonly #socketCalls = new Set<number>();
  #writing: Promise<void> | undefined;
  #cell: CellListener | undefined;
  #cells = 0;
  #budgets = 0;
  #tools = '[]';
  #unheardBytes = 0;
  #violation: ProtocolError | undefined;

  constructor(container: CommandContainer, callerEnv: Record<string, string>, limits: ExecLimits) {
    this.container = container;
    this.settled = this.#settled.promise;
    this.#limits = limits;
    const settings = { cpus: limits.cpus, tools: true, preload: { PYTHONPATH: FOLDER } };
    const env = environment(container.runner.env, callerEnv, settings);
    const launch = { command: 'python3', args: ['-u', `${FOLDER}/_hardwall/start.py`], env, cwd: '' };
    this.#process = new ContainerProcess(container, launch, {
      clock: { pauseUntilExitCauseIsKnown: (ms) => this.#cell?.clock.pauseUntilExitCauseIsKnown(ms) ?? (() => {}) },
      // Each cell has its own budget.
      cpuMs: Number.MAX_SAFE_INTEGER,
      memoryBytes: limits.memoryMb * MIB,
      killMs: KILL_MS.shared,
      onOutput: (stream, bytes) => this.#onOutput(stream, bytes),
      onCall: (id, line) => this.#onSocketCall(id, line),
      onChannel: this.#onChannel,
    });
    const ended = (end: InterpreterEnd): void => {
      this.end = this.#violation ?? end;
      this.#settled.resolve();
      this.#cell?.ended(this.end);
    };
    this.#process.exited.then(ended, (lost: ContainerLost) => ended(lost));
  }

  /** Starts a cell. `finish` must follow. */
  start(cell: CellListener, { code, data: own, table, limits }: CellJob): void {
    // The empty cell that opens a context is not counted, so tracebacks number the cells as their author would.
    const number = code === '' ? this.#cells : ++this.#cells;
    const data = [...this.initialData.splice(0), ...own];
    const names = JSON.stringify(table.manifest);
    const tools = names === this.#tools ? undefined : pythonManifest(table.manifest);
    const { payloadBytes, cpuMs } = limits;
    const globals = data.map(([name]) => name);
    this.#cell = cell;
    this.#reader.limits.payloadBytes = payloadBytes + VALUE_PREFIX_BYTES;
    this.#process.setBudget(++this.#budgets, cpuMs);
    this.send(
      { type: 'cell', number, code, payloadBytes, globals, tools },
      data.flatMap(([, value]) => packValue(value)),
    );
    this.#tools = names;
    this.usage = {};
  }

  finish(): void {
    this.#cell = undefined;
    this.#unheardBytes = 0;
    for (const id of this.#socketCalls) this.answerSocketCall(id, NO_CELL_LINE);
  }

  send(request: InterpreterRequest, payload?: Uint8Array[]): void {
    for (const piece of encodeFrame(request, payload)) this.#unsent.push(piece);
    this.#writing ??= this.#write();
  }

  /** Gives a promise while the interpreter is behind in reading. */
  backlog(): Promise<void> | undefined {
    return this.#unsent.length > BACKLOG_BYTES ? this.#writing : undefined;
  }

  answerSocketCall(id: number, line: Buffer): void {
    if (this.#socketCalls.delete(id)) this.#process.answer(id, line);
  }

  interrupt(): void {
    this.#process.signal('SIGINT');
  }

  kill(violation?: ProtocolError): void {
    this.#violation ??= violation;
    this.#process.kill();
  }

  async #write(): Promise<void> {
    do {
      const writing = this.#process.write(this.#unsent.take());
      this.container.lease.worker.flush();
      await writing;
    } while (this.#unsent.length > 0);
    this.#writing = undefined;
  }

  #onOutput(stream: OutputStream, bytes: Buffer): void {
    if (this.#cell) return this.#cell.output(stream, bytes);
    if (!this.ready) this.startupText.push(bytes);
    this.#discard(bytes);
  }

  #onSocketCall(id: number, line: Buffer): void {
    this.#socketCalls.add(id);
    if (this.#cell) return this.#cell.socketCall(id, line);
    this.answerSocketCall(id, NO_CELL_LINE);
    this.#discard(line);
  }

  /** Between cells no deadline applies, so a thread must not keep this process busy with what it sends. */
  #discard({ length }: Buffer): void {
    this.#unheardBytes += Math.max(length, MIN_DISCARD_BYTES);
    if (this.#unheardBytes > this.#limits.transferBytes) this.kill();
  }

  readonly #onChannel: ProcessOptions['onChannel'] = (event, bytes) => {
    if (event.type === 'overspent') return event.budget === this.#budgets ? this.#cell?.overspent() : undefined;
    if (this.#violation) return;
    this.usage = defined({ cpuMs: event.cpuMs, memoryBytes: event.memoryBytes }) as Interpreter['usage'];
    try {
      for (const { header, payload } of this.#reader.read(bytes)) this.#onMessage(header, payload);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.kill(error);
    }
  };

  #onMessage(header: unknown, payload: Buffer): void {
    const { data: message } = interpreterMessage.safeParse(header);
    if (!message) throw new ProtocolError('it sent a message that is not in the protocol');
    if (message.type !== 'ready' && this.#cell) return this.#cell.message(message, payload);
    if (message.type !== 'ready' || this.ready) throw new ProtocolError(`it sent "${message.type}" out of turn`);
    this.ready = true;
    this.#settled.resolve();
  }
}
