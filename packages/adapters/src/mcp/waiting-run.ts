// Carries a run that is not durable across the rounds of `input_required`. It waits in its worker, as for any `approve`.
import type { ApprovalRequest, Approve, Sandbox } from '@hardwall/sdk';
import type { CallToolResult, InputRequiredResult, ServerContext } from '@modelcontextprotocol/server';
import { answerIn, inputRequired, refusal, refusalToShow, type Verdict } from './question.js';
import { unknownState, type Ticket } from './request-state.js';

/** Does a tool's work. It never rejects. */
export type Work = (options: { signal: AbortSignal; approve?: Approve }) => Promise<CallToolResult>;

/** Calls that come this close together are asked about in one round, since clients allow few rounds. */
const GATHER_MS = 25;
/** How long a reply is kept for a client that comes back after its run has ended. */
const KEEP_REPLY_MS = 10 * 60_000;

class WaitingRun {
  readonly reply: Promise<CallToolResult>;
  readonly #controller = new AbortController();
  readonly #questions = new Map<string, { call: ApprovalRequest; answer(answer: Verdict): void }>();
  #asked = Promise.withResolvers<undefined>();
  #abandoned = false;

  constructor(work: Work) {
    this.reply = work({ signal: this.#controller.signal, approve: this.#approve });
  }

  /** Applies a request's answers, and gives the reply or the calls to ask about next. */
  async round({ inputResponses = {}, signal }: ServerContext['mcpReq']): Promise<CallToolResult | ApprovalRequest[]> {
    for (const [id, response] of Object.entries(inputResponses)) this.#questions.get(id)?.answer(answerIn(response));
    const cancel = (): void => this.#controller.abort(signal.reason);
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    try {
      while (this.#questions.size === 0) {
        const reply = await Promise.race([this.reply, this.#asked.promise]);
        if (reply) return reply;
      }
      return Array.from(this.#questions.values(), ({ call }) => call);
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  readonly #approve: Approve = (call, { signal }) => {
    // Otherwise a program that asks in a loop would keep its worker long after the client has gone.
    if (this.#abandoned) return refusal('the user did not answer an earlier question.');
    return (
      refusalToShow(call) ??
      new Promise((resolve) => {
        const answer = (given: Verdict): void => {
          this.#questions.delete(call.id);
          resolve(given);
        };
        this.#questions.set(call.id, { call, answer });
        signal.addEventListener('abort', () => {
          if (this.#questions.delete(call.id)) this.#abandoned = true;
        });
        const asked = this.#asked;
        setTimeout(() => {
          if (this.#asked === asked) this.#asked = Promise.withResolvers();
          asked.resolve(undefined);
        }, GATHER_MS);
      })
    );
  };
}

/** They are kept by sandbox, because an HTTP app makes a new server for each request. */
const waiting = new WeakMap<Sandbox, Map<string, WaitingRun>>();

export async function runInRounds(
  sandbox: Sandbox,
  { id, state, isRetry }: Ticket,
  request: ServerContext['mcpReq'],
  work: Work,
): Promise<CallToolResult | InputRequiredResult> {
  const runs = waiting.get(sandbox) ?? new Map<string, WaitingRun>();
  waiting.set(sandbox, runs);
  const run = isRetry ? runs.get(id) : new WaitingRun(work);
  if (!run) return unknownState();
  const outcome = await run.round(request);
  if (!Array.isArray(outcome)) {
    runs.delete(id);
    return outcome;
  }
  if (!isRetry) {
    runs.set(id, run);
    void run.reply.then(() => forgetLater(runs, id));
  }
  return inputRequired(outcome, state);
}

function forgetLater(runs: Map<string, WaitingRun>, id: string): void {
  setTimeout(() => runs.delete(id), KEEP_REPLY_MS).unref();
}
