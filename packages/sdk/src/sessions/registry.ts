import { HardwallError, messageOf } from '@hardwall/protocol';
import { Cap } from '../lifecycle/cap.js';
import type { Scope } from '../lifecycle/scope.js';
import type { SandboxOptions } from '../options/types.js';
import { Session, type SessionKind } from './session.js';

const ENDINGS_KEPT = 1024;

/** The open contexts, executions and workspaces of one sandbox, by id and under their caps. */
export class SessionRegistry {
  readonly #scope: Scope;
  readonly #caps: Record<SessionKind, Cap[]>;
  readonly #open = new Map<string, Session>();
  /** Why the most recent ones ended, so that a late call can be told. */
  readonly #endings = new Map<string, string>();

  /** `sharedCaps` are those that also count the sessions of other sandboxes. */
  constructor(scope: Scope, { sessions = 32, workspaces = 16 }: SandboxOptions['pool'] = {}, sharedCaps: Cap[]) {
    const full = `${sessions} contexts and sets of handles are already open. Close or release one, or raise pool.sessions.`;
    const isolates = [...sharedCaps, new Cap(sessions, full)];
    const own = new Cap(workspaces, `${workspaces} workspaces are already open. Close one, or raise pool.workspaces.`);
    this.#scope = scope;
    this.#caps = { context: isolates, execution: isolates, workspace: [...sharedCaps, own] };
  }

  stats(): { sessions: number; workspaces: number } {
    const workspaces = [...this.#open.values()].filter(({ kind }) => kind === 'workspace');
    return {
      sessions: this.#open.size - workspaces.length,
      workspaces: workspaces.filter(({ opened }) => opened).length,
    };
  }

  /** Admits a session and gives what `setUp` makes of it. If that fails, the session ends. */
  async open<T>(kind: SessionKind, idleMs: number, setUp: (session: Session) => Promise<T>): Promise<T> {
    this.#scope.requireOpen();
    const caps = this.#caps[kind];
    const exceeded = caps.find(({ full }) => full);
    if (exceeded) throw new HardwallError('SESSION_LIMIT', exceeded.refusal, { retryable: true });

    const session = new Session(kind, idleMs);
    for (const cap of caps) cap.count++;
    this.#open.set(session.id, session);
    this.#scope.active.add(session);
    session.onEnd((ending) => {
      for (const cap of caps) cap.count--;
      this.#open.delete(session.id);
      this.#scope.active.delete(session);
      this.#endings.set(session.id, messageOf(ending));
      if (this.#endings.size > ENDINGS_KEPT) this.#endings.delete(this.#endings.keys().next().value!);
    });
    try {
      return await session.use(() => setUp(session));
    } catch (error) {
      await session.close('it could not be opened');
      throw error;
    }
  }

  find(id: string): Session | undefined {
    return this.#open.get(id);
  }

  /** Gives the context, execution or workspace with this id, or throws the reason that there is none. */
  get<T>(kind: SessionKind, id: string): T {
    this.#scope.requireOpen();
    const session = this.find(id);
    if (session?.kind === kind && session.opened) return session.opened as T;
    const message = `this sandbox has no open ${kind} with that id. It may have been closed, or unused for limits.idleMs: open a new one.`;
    throw new HardwallError('SESSION_CLOSED', this.#endings.get(id) ?? message);
  }
}
