import { hash, randomUUID } from 'node:crypto';
import { HardwallError, invalidOptions } from '@hardwall/protocol';
import type { DurableResult, ExecRequest, RunOptions } from '@hardwall/sdk';
import { defined, isPython, omit, parseOptions, schemas } from '@hardwall/sdk/remote';
import { capRun } from '../../daemon/policy.js';
import { HTTP_RUN_PREFIX } from '../../wire/store.js';
import { NO_CONTENT, resultAnswer, type Answer } from '../answer.js';
import type { Answers } from '../live-run.js';
import type { Call, Route } from '../route.js';
import type { Definitions } from '../tools/definitions.js';
import { perform, permitted, resultKey, toolsOf, type Reach } from './work.js';

/** What is stored with a durable run, so that any daemon can resume it under its own policy. */
interface Note extends Pick<Reach, 'packages'> {
  tools: Definitions;
  fetch: RunOptions['fetch'];
}

const isDurable = (runId: string): boolean => runId.startsWith(HTTP_RUN_PREFIX);

function notFound(): HardwallError {
  const message =
    'there is no such run. It may have expired or been deleted. A cell or a command is known only to the daemon that runs it.';
  return new HardwallError('RUN_NOT_FOUND', message);
}

/** Takes a durable run as far as it goes. `work` is given the function that makes this request's options. */
async function proceed(
  call: Call,
  runId: string,
  work: (optionsFor: (tools: Definitions) => RunOptions) => Promise<DurableResult>,
): Promise<Answer> {
  const { caller, exchange, events, signal } = call;
  const ended = new AbortController();
  const optionsFor = (tools: Definitions): RunOptions =>
    defined({ tools: caller.tools.make(tools, ended.signal), signal, onLog: events && ((entry) => events.log(entry)) });
  return resultAnswer(exchange, await caller.alone(runId, () => work(optionsFor)).finally(() => ended.abort()));
}

async function run(call: Call, { code, ...body }: Reach & { code: string }): Promise<Answer> {
  const { caller, service, exchange, key } = call;
  const options = permitted(service.policy, body);
  const tools = await toolsOf(body);
  if (isPython(options) || tools.length === 0)
    return perform(call, 'program', tools, (own) => caller.sandbox.run(code, { ...options, ...own }));

  const stored = capRun(service.policy, parseOptions(schemas.runOptions, omit(options, ['language']))).options;
  const note = JSON.stringify({ tools, fetch: stored.fetch, packages: body.packages });
  // The id follows from the key, so that a repeat finds the run through any daemon that shares the store.
  const runId = HTTP_RUN_PREFIX + (key ? hash('sha256', JSON.stringify([exchange.identity.name, key])) : randomUUID());
  return proceed(call, runId, (optionsFor) =>
    caller.runs.start(code, { ...stored, ...optionsFor(tools) }, runId, note),
  );
}

async function resume(call: Call, { answers }: { answers?: Answers }): Promise<Answer> {
  const { caller, service, params } = call;
  const { id } = params;
  if (!isDurable(id)) {
    const answer = caller.liveRuns.get(id)?.proceed(call, answers) ?? caller.answers.find(resultKey(id));
    return answer ?? Promise.reject(notFound());
  }
  const { policy } = service;
  return proceed(call, id, (optionsFor) => {
    const fromNote = (note: string | undefined): RunOptions => {
      const { tools, fetch, packages } = JSON.parse(note!) as Note;
      permitted(policy, defined({ packages }) as Reach);
      if (fetch && JSON.stringify(fetch) !== JSON.stringify(policy.fetch))
        throw invalidOptions(
          "the run began under another policy.fetch than this daemon's. Delete it, and start again.",
        );
      return optionsFor(tools);
    };
    return caller.runs.resume(id, fromNote, answers);
  });
}

async function remove({ caller, params: { id } }: Call): Promise<Answer> {
  const live = caller.liveRuns.get(id);
  if (live) {
    live.hasPaused = false;
    await live.cancel();
  }
  const found = live ?? (isDurable(id) ? await caller.runs.delete(id) : caller.answers.forget(resultKey(id)));
  return found ? NO_CONTENT : Promise.reject(notFound());
}

async function exec(call: Call, body: Reach): Promise<Answer> {
  const request = permitted(call.service.policy, body) as ExecRequest;
  return perform(call, 'command', await toolsOf(body), (own) => call.caller.sandbox.exec({ ...request, ...own }));
}

export const runRoutes: Route[] = [
  {
    method: 'POST',
    path: '/v1/run',
    op: 'run',
    summary: 'Run JavaScript or TypeScript in a fresh isolate, or Python in a container of its own',
    takes: 'RunRequest',
    gives: { results: 'RunResult' },
    handle: run,
  },
  {
    method: 'POST',
    path: '/v1/exec',
    op: 'exec',
    summary: 'Run a command in a container of its own',
    takes: 'ExecRequest',
    gives: { results: 'ExecResult' },
    handle: exec,
  },
  {
    method: 'POST',
    path: '/v1/runs/{id}/resume',
    op: 'resume',
    summary: "Answer a paused run's calls, and let it go on",
    takes: 'ResumeRequest',
    bodyOptional: true,
    gives: { results: 'AnyResult' },
    // A run that waits alive already counts as a call.
    followsUp: ({ id }) => !isDurable(id),
    handle: resume,
  },
  {
    method: 'DELETE',
    path: '/v1/runs/{id}',
    op: 'deleteRun',
    summary: 'End a run, and forget it',
    followsUp: ({ id }) => !isDurable(id),
    handle: remove,
  },
];
