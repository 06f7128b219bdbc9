import { invalidOptions } from '@hardwall/protocol';
import { z } from 'zod';
import { workspaceOptions } from '../exec/schemas.js';
import { options, parseOptions } from '../options/parse.js';
import { limits, runOptions } from '../options/schemas.js';

const { memoryMb, idleMs, ...eachCell } = limits.shape;
const { image, env, seccomp, network } = workspaceOptions.shape;
const { cpus, pids, diskMb, transferBytes } = workspaceOptions.shape.limits.unwrap().shape;
const { trust, input, globals, tools, approve, toJSON, files, outputs, check, signal, onLog, onEvent } =
  runOptions.shape;
const cell = { trust, input, globals, tools, approve, toJSON, files, outputs, check, signal, onLog, onEvent };
const sizes = { memoryMb, cpus, pids, diskMb, transferBytes, idleMs };

export const CELL_LIMITS = Object.keys(eachCell);
export const INTERPRETER_LIMITS = Object.keys(sizes);

export const fromOption = workspaceOptions.pick({ from: true });
export const cellOptions = options({ ...cell, limits: options(eachCell) });
export const pythonOptions = options({
  language: z.string(),
  image,
  env,
  seccomp,
  network,
  ...cell,
  limits: options({ ...eachCell, ...sizes }),
});

export function parseCellOptions<T extends object>(
  schema: typeof cellOptions | typeof pythonOptions,
  given: T | undefined,
): T {
  const { durable, ...rest } = (given ?? {}) as T & { durable?: unknown };
  if (!durable) return parseOptions(schema, rest as T);
  throw invalidOptions('Python cannot be durable, because it cannot be replayed. Give `approve`, or use JavaScript.');
}
