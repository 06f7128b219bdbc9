import { outOfMemory, ProtocolError, residentLimitBytes, runnerMessage, VALUE_PREFIX_BYTES } from '@hardwall/protocol';
import type { Frame, InvokeMessage, Limits, ResultMessage, RunMessage, RunnerEnd } from '@hardwall/protocol';
import type { CallBroker } from '../calls/broker.js';
import { CallWire } from '../calls/wire.js';
import type { Listener, Worker } from '../pool/worker.js';
import type { RunControl } from './control.js';
import { brokeProtocol, tooManyCalls } from './failures.js';
import type { Logs } from './logs.js';

const RESIDENT_POLL_MS = 25;
/** How long a killed runner's last logs are waited for. */
const LAST_WORDS_MS = 250;

export interface Opening {
  message: Omit<RunMessage, 'run'> | Omit<InvokeMessage, 'run'>;
  payload: Uint8Array[];
}

export interface Parties {
  control: RunControl;
  broker: CallBroker;
  logs: Logs;
  limits: Limits;
}

export type Closing =
  | { kind: 'answered'; result: ResultMessage; payload: Buffer }
  | { kind: 'died'; end: RunnerEnd; started: boolean }
  /** The control has the cause, and the worker has been killed. */
  | { kind: 'interrupted' };

/** One run's conversation with its runner, from the opening message to the first thing that ends it. */
class Exchange implements Listener {
  readonly payloadBytes: number;
  readonly #worker: Worker;
  readonly #parties: Parties;
  readonly #wire: CallWire;
  readonly #id: number;
  readonly #resolve: (closing: Closing) => void;
  #timer: NodeJS.Timeout | undefined;
  #endInquest: (() => void) | undefined;
  #started = false;
  #finished = false;

  constructor(worker: Worker, parties: Parties, resolve: (closing: Closing) => void) {
    const { broker, limits } = parties;
    this.payloadBytes = Math.max(limits.payloadBytes + VALUE_PREFIX_BYTES, limits.logBytes);
    this.#worker = worker;
    this.#parties = parties;
    this.#wire = new CallWire(worker, broker, limits.payloadBytes, (error) => this.violation(error));
    this.#id = ++worker.runs;
    this.#resolve = resolve;
  }

  open({ message, payload }: Opening): void {
    const { control, limits } = this.#parties;
    const worker = this.#worker;
    // First, so that the runner works while we get ready for its answer.
    worker.sendNow({ ...message, run: this.#id }, payload);
    control.clock.resume();
    control.listen(this.#onInterruption);
    worker.listen(this, (end) =>
      this.#finish(control.cause ? { kind: 'interrupted' } : { kind: 'died', end, started: this.#started }),
    );

    const { residentBytes } = worker.process;
    if (!residentBytes) return;
    this.#timer = setInterval(() => {
      // Guard (host-memory-watch): V8's heap limit does not count native memory, such as that of Intl objects.
      if ((residentBytes() ?? 0) > residentLimitBytes(limits)) control.interrupt(outOfMemory(limits.memoryMb));
    }, RESIDENT_POLL_MS);
  }

  frame({ header, payload }: Frame): void {
    const { control, broker, logs, limits } = this.#parties;
    const { data: message } = runnerMessage.safeParse(header);
    if (!message) throw new ProtocolError('it sent a message that is not in the protocol');
    const inOrder = message.type !== 'ready' && this.#started === (message.type !== 'started');
    if (!inOrder || ('run' in message && message.run !== this.#id)) {
      throw new ProtocolError(`it sent "${message.type}" out of turn`);
    }

    if (message.type === 'started') this.#started = true;
    else if (message.type === 'log') logs.add(message.level, payload, message.cut);
    else if (control.cause) return;
    else if (message.type === 'cancel') this.#wire.cancel(message.call);
    else if (message.type === 'result') this.#answered({ kind: 'answered', result: message, payload });
    else if (broker.exhausted) control.interrupt(tooManyCalls(limits.toolCalls));
    else this.#wire.call(message, payload);
  }

  violation(error: ProtocolError): void {
    this.#parties.control.interrupt(brokeProtocol(error.message));
  }

  silenced(): void {
    this.#endInquest = this.#parties.control.clock.pauseForInquest();
  }

  #answered(closing: Closing): void {
    // A call that came in the same chunk as the result has left the guest, so it gets its turn to start.
    if (!this.#wire.busy) return this.#finish(closing);
    this.#finish(closing, async (resolve) => {
      await this.#wire.intake.settled;
      setImmediate(resolve);
    });
  }

  readonly #onInterruption = (): void => {
    this.#wire.close();
    this.#wire.intake.abandon();
    if (this.#finished) return;
    this.#worker.kill();
    clearInterval(this.#timer);
    const finish = (): void => this.#finish({ kind: 'interrupted' });
    this.#timer = setTimeout(finish, LAST_WORDS_MS);
    void this.#worker.silent.then(finish);
  };

  #finish(closing: Closing, when = (resolve: () => void): unknown => resolve()): void {
    if (this.#finished) return;
    this.#finished = true;
    clearTimeout(this.#timer);
    this.#endInquest?.();
    this.#wire.close();
    this.#worker.listen(undefined);
    when(() => {
      this.#parties.control.unlisten(this.#onInterruption);
      this.#wire.intake.abandon();
      this.#resolve(closing);
    });
  }
}

export function exchange(worker: Worker, opening: Opening, parties: Parties): Promise<Closing> {
  return new Promise((resolve) => new Exchange(worker, parties, resolve).open(opening));
}
