import type { HardwallError } from '@hardwall/protocol';
import type { Command } from '../exec/command.js';
import { type CommandContainer, ContainerLost } from '../exec/container.js';
import { FileRefusal } from '../exec/file-requests.js';
import type { ExecResult } from '../exec/types.js';
import { cancelled } from '../run/failures.js';
import { sessionClosed } from '../sessions/session.js';

/** A workspace's container from its opening to its end, and the work that keeps it from being idle. */
export class WorkspaceLife {
  readonly #ended = Promise.withResolvers<HardwallError>();
  readonly ended: Promise<HardwallError> = this.#ended.promise;
  readonly container: CommandContainer;
  readonly #idleMs: number;
  readonly #onEnd: () => void;
  readonly #commands = new Set<Command>();
  #working = 0;
  #idle: NodeJS.Timeout | undefined;
  #ending: HardwallError | undefined;

  constructor(container: CommandContainer, idleMs: number, onEnd: () => void) {
    this.container = container;
    this.#idleMs = idleMs;
    this.#onEnd = onEnd;
    container.lease.park();
    container.onLost = ({ end, message }) => {
      const outOfMemory = 'cause' in end && end.cause === 'out-of-memory';
      this.#end(outOfMemory ? 'its files and programs filled limits.memoryMb' : `its container was lost: ${message}`);
    };
    this.#rest();
  }

  requireOpen(): void {
    if (this.#ending) throw this.#ending;
  }

  async use<T>(work: (container: CommandContainer) => Promise<T>): Promise<T> {
    this.requireOpen();
    this.#working++;
    clearTimeout(this.#idle);
    try {
      return await work(this.container);
    } catch (error) {
      throw error instanceof FileRefusal ? error.toPublic() : error instanceof ContainerLost ? this.#ending : error;
    } finally {
      this.#working--;
      this.#rest();
    }
  }

  run(command: Command): Promise<ExecResult> {
    this.#commands.add(command);
    return this.use(() => command.result()).finally(() => this.#commands.delete(command));
  }

  async close(): Promise<void> {
    for (const { control } of this.#commands) control.interrupt(cancelled('its workspace was closed.'));
    this.#end('it was closed');
    await this.container.lease.worker.ended;
  }

  /** For the sandbox's own closing. */
  interrupt(cause: HardwallError): void {
    if (this.#ending) return;
    this.#ending = cause;
    this.#ended.resolve(cause);
    clearTimeout(this.#idle);
    this.container.end('the workspace was closed');
    this.#onEnd();
  }

  #end(why: string): void {
    this.interrupt(sessionClosed('the workspace', why));
  }

  #rest(): void {
    if (this.#ending || this.#working > 0) return;
    const why = `it was not used for ${this.#idleMs} ms (limits.idleMs)`;
    this.#idle = setTimeout(() => this.#end(why), this.#idleMs).unref();
  }
}
