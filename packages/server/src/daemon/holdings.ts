import { HardwallError } from '@hardwall/protocol';
import type { Context, ExecLimits, Workspace } from '@hardwall/sdk';
import { endings, sessionClosed } from '@hardwall/sdk/remote';

const ENDINGS_KEPT = 1024;

export type Held =
  | { kind: 'context'; context: Context }
  | { kind: 'execution'; functions: object[]; timeoutMs: number }
  | { kind: 'workspace'; workspace: Workspace; inherited: { [K in keyof ExecLimits]?: number | undefined } };

/** The connection that opened something. It ends with that connection. */
export interface Holder {
  gone(id: string): void;
}

/** One identity's contexts, sets of handles and workspaces. */
export class Holdings {
  readonly #open = new Map<string, { held: Held; holder: Holder; close(): Promise<void> }>();
  /** Why the latest ones ended, so that a late call is told. */
  readonly #endings = new Map<string, string>();

  get size(): number {
    return this.#open.size;
  }

  add(id: string, held: Held, holder: Holder, close: () => Promise<void>): void {
    this.#open.set(id, { held, holder, close });
    void endings.get(close)!.then(({ code, message }) => {
      this.#open.delete(id);
      this.#endings.set(id, message.slice(`${code}: `.length));
      if (this.#endings.size > ENDINGS_KEPT) this.#endings.delete(this.#endings.keys().next().value!);
      holder.gone(id);
    });
  }

  get<Kind extends Held['kind']>(kind: Kind, id: string): Extract<Held, { kind: Kind }> {
    const held = this.#open.get(id)?.held;
    if (held?.kind === kind) return held as Extract<Held, { kind: Kind }>;
    const why = this.#endings.get(id);
    if (why) throw new HardwallError('SESSION_CLOSED', why);
    throw sessionClosed(`that ${kind}, if this identity ever had it,`, 'it was closed or lost its connection');
  }

  async end(id: string): Promise<void> {
    await this.#open.get(id)?.close();
  }

  async endAllOf(holder: Holder): Promise<void> {
    await Promise.all([...this.#open.values()].filter((open) => open.holder === holder).map(({ close }) => close()));
  }
}
