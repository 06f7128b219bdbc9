import type { CommandContainer } from '../exec/container.js';
import { ContainerLost } from '../exec/container.js';
import { RunClock } from '../lifecycle/clock.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Gateway } from '../network/gateway.js';
import { Outlet } from '../network/outlet.js';
import { cannotStart, endFailure } from './failures.js';
import { Interpreter } from './interpreter.js';
import type { CellJob } from './job.js';

/** This allows for a slow machine, and an image with no compiled bytecode. */
const START_MS = 60_000;

/** Keeps a container supplied with an interpreter, by starting another when the last has ended. */
export class InterpreterHost {
  readonly container: CommandContainer;
  #env: Record<string, string>;
  #outlet: Outlet | undefined;
  #interpreter: Interpreter | undefined;
  #firstData: CellJob['data'] | undefined;
  #lost = false;

  constructor(container: CommandContainer, env: Record<string, string> = {}) {
    this.container = container;
    this.#env = env;
  }

  /** Says whether an interpreter has ended since this was last asked. */
  takeLoss(): boolean {
    this.#dropIfEnded();
    const lost = this.#lost;
    this.#lost = false;
    return lost;
  }

  /** Gives the interpreter if it can take a cell now. */
  get running(): Interpreter | undefined {
    this.#dropIfEnded();
    return this.#interpreter?.ready ? this.#interpreter : undefined;
  }

  /** Gives a cell the network, until `disconnect`. Between cells, a thread's connections are closed. */
  async connect(gateway: Gateway, lifecycle: Lifecycle): Promise<void> {
    this.#outlet ??= new Outlet(this.container);
    this.#env = { ...this.#env, ...(await this.#outlet.connect(gateway, lifecycle)) };
  }

  disconnect(): void {
    this.#outlet?.disconnect();
  }

  /** The first cell's globals are the context's own, so each later interpreter is given them too. */
  async start({ limits, data }: CellJob): Promise<Interpreter> {
    if (!this.#interpreter) {
      this.#interpreter = new Interpreter(this.container, this.#env, limits);
      this.#interpreter.initialData.push(...(this.#firstData ?? []));
    }
    this.#firstData ??= data;
    const interpreter = this.#interpreter;
    const clock = new RunClock(START_MS, () => interpreter.kill());
    clock.resume();
    await interpreter.settled;
    clock.stop();
    const { end } = interpreter;
    if (!end) return interpreter;
    if (end instanceof ContainerLost) throw end;
    const reason = clock.expired ? `Python did not start in ${START_MS} ms.` : endFailure(end, limits).error.message;
    throw cannotStart(reason, interpreter.startupText.text());
  }

  #dropIfEnded(): void {
    if (!this.#interpreter?.end) return;
    this.#lost ||= this.#interpreter.ready;
    this.#interpreter = undefined;
  }
}
