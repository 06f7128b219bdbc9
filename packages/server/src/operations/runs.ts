import { invalidOptions } from '@hardwall/protocol';
import type { Handles, RunOptions, RunResult } from '@hardwall/sdk';
import { parseOptions, schemas } from '@hardwall/sdk/remote';
import { capCell, capRun, type CappedRun } from '../daemon/policy.js';
import type { Op } from '../wire/operations.js';
import { resultAnswer, valueAnswer, type Answer } from './answer.js';
import { clientGateway } from './network.js';
import { clientFunction, clientTools, type ClientRequest } from './request.js';

/** The functions that each execution has given to clients, which name them by their index. */
const functionsByExecution = new WeakMap<object, object[]>();

function optionsOf(request: ClientRequest, { options, tools, fetch }: Op<'run' | 'context'>): CappedRun {
  const { policy, relay, data } = request;
  const [input, globals] = data;
  const { signal, onLog } = relay;
  const fromClient = { tools: clientTools(tools), fetch: fetch && clientFunction, relay, signal, onLog };
  const named = parseOptions(schemas.runOptions, { globals } as RunOptions);
  return capRun(policy, { ...options, input, ...named, ...fromClient } as RunOptions);
}

export async function run(request: ClientRequest, operation: Op<'run'>): Promise<Answer> {
  const { client, executor } = request;
  const { code, context, replay } = operation;
  const { options, limits } = optionsOf(request, operation);
  if (replay && (context !== undefined || options.retainHandles))
    throw invalidOptions('a durable run keeps no isolate.');
  if (replay) Object.assign(options, { recording: { replay, step: request.relay.onStep } });
  const target = context === undefined ? executor : executor.findContext(context);
  const { executionId, release: _, ...result } = (await target.run(code, options)) as RunResult & Partial<Handles>;
  if (!executionId) return resultAnswer(request, result, limits.timeoutMs);

  const functions: object[] = [];
  // A run that gave no functions has left no execution open.
  if (executor.findSession(executionId)) functionsByExecution.set(executor.findExecution(executionId), functions);
  client.closeOnDisconnect(executionId);
  return resultAnswer(request, result, limits.timeoutMs, { functions, executionId });
}

export async function cell(
  request: ClientRequest,
  { workspace: id, code, options, tools, network }: Op<'cell'>,
): Promise<Answer> {
  const { executor, policy, relay, data } = request;
  const workspace = id === undefined ? undefined : executor.findWorkspace(id);
  // This refuses an image or a size, which the workspace has already fixed.
  if (workspace) parseOptions(schemas.cellOptions, options);
  const [input, globals] = data;
  const named = parseOptions(schemas.cellOptions, { globals } as RunOptions);
  const gateway = clientGateway(request, network);
  const fromClient = { tools: clientTools(tools), gateway, relay, signal: relay.signal, onLog: relay.onLog };
  const capped = capCell(policy, { ...options, input, ...named, ...fromClient }, workspace?.limits);
  return resultAnswer(request, await (workspace ?? executor).cell(code, capped.request), capped.timeoutMs);
}

export async function invoke(request: ClientRequest, { execution: id, target }: Op<'invoke'>): Promise<Answer> {
  const { executor, relay, data } = request;
  const execution = executor.findExecution(id);
  const functions = functionsByExecution.get(execution) ?? [];
  const callee = typeof target === 'number' ? functions[target] : target;
  if (callee === undefined) throw invalidOptions('that execution has no such function.');
  const result = await execution.invoke(callee, data[0], { signal: relay.signal, onLog: relay.onLog, relay });
  return resultAnswer(request, result, execution.limits.timeoutMs, { functions });
}

export async function openContext(request: ClientRequest, operation: Op<'context'>): Promise<Answer> {
  const { id } = await request.executor.openContext(optionsOf(request, operation).options);
  if (!operation.keep || request.relay.signal.aborted) request.client.closeOnDisconnect(id);
  return valueAnswer(request, id);
}
