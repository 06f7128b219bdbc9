// What the adapters share to put a paused run's calls to a person, and to resume it with the answers.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { HardwallError, type DurableResult, type RunOptions, type Sandbox, type StoredRun } from '@hardwall/sdk';
import { outcomeOf, RUN_ID_PREFIX, type CodeOptions, type Outcome } from './code-tool.js';
import { toJsonData } from './text/json-data.js';

/** A call as a person is shown it. The input is JSON data. */
export interface Question {
  id: string;
  name: string;
  input: unknown;
}

/** An answer, with the call that the framework says was shown. */
export interface Decision extends Question {
  approved: boolean;
  reason?: string | undefined;
}

/** This is longer than a dead process's hold on a run lasts. */
const BUSY_MS = 25_000;
const RETRY_MS = 250;

export function checkDurable(durable: unknown): void {
  if (typeof durable !== 'boolean') throw new HardwallError('INVALID_OPTIONS', 'durable must be true or false.');
}

const shown = (args: unknown[]): unknown =>
  JSON.parse(JSON.stringify(toJsonData(args[0] === undefined ? {} : args[0])));

/** Gives the calls that wait for approval, or nothing if there are none. */
export function questionsIn({ failed, cause }: Outcome): { runId: string; questions: Question[] } | undefined {
  const result = cause as DurableResult;
  if (failed || result.status !== 'paused') return undefined;
  const waiting = result.pending.filter(({ needs }) => needs === 'approval');
  const questions = waiting.map(({ id, name, args }) => ({ id, name, input: shown(args) }));
  return questions.length > 0 ? { runId: result.runId, questions } : undefined;
}

/** A decision comes by way of a browser or a model, so it counts only if it shows the very call that is waiting. */
function wasAsked({ pending }: StoredRun, { id, name, input }: Decision): boolean {
  const call = pending.find((waiting) => waiting.id === id);
  return call?.needs === 'approval' && call.name === name && isDeepStrictEqual(shown(call.args), input);
}

/** The error of a resume that was refused does not say which calls have taken effect, and the model needs to know. */
export const withCalls = (error: unknown, run: StoredRun | undefined): unknown =>
  Object.assign(error as object, { calls: (error as HardwallError).calls ?? run?.calls });

/** Resumes a run and describes the outcome for a model. Decisions that match no waiting call are ignored. */
export async function resumeForModel(
  sandbox: Sandbox,
  runId: string,
  decisions: Decision[],
  options: CodeOptions & Pick<RunOptions, 'signal'>,
): Promise<Outcome> {
  const { maxChars, tools, approve, check, fetch, packages, signal, onLog, onEvent, trust, limits } = options;
  const givenAgain = { tools, approve, check, fetch, packages, signal, onLog, onEvent, trust, limits };
  const text = { maxChars, code: undefined as string | undefined };
  return outcomeOf(async () => {
    // The id comes from a browser or a model, and the ids of the app's own runs may be easy to guess.
    if (!runId.startsWith(RUN_ID_PREFIX)) throw new HardwallError('RUN_NOT_FOUND', 'no code tool started that run.');
    const run = await sandbox.runs.get(runId);
    text.code = run?.code;
    const asked = decisions.filter((decision) => run && wasAsked(run, decision));
    const answers = Object.fromEntries(asked.map(({ id, approved, reason }) => [id, { approved, reason }]));
    // A model that is told to try again writes the program again, and so repeats its effects. We wait instead.
    for (const end = Date.now() + BUSY_MS; ; await sleep(RETRY_MS, undefined, { signal })) {
      try {
        return await sandbox.resume(runId, { ...givenAgain, answers });
      } catch (error) {
        if ((error as HardwallError).code !== 'RUN_BUSY') throw withCalls(error, run);
        if (Date.now() > end)
          throw withCalls(new Error('It is still under way elsewhere. Do not run it again.', { cause: error }), run);
      }
    }
  }, text);
}
