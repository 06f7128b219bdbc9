// An HTTP client's tools. The daemon knows their names and schemas, and asks the client for their results.

import { setMaxListeners } from 'node:events';
import { decodeInSlices, invalidOptions, MIB } from '@hardwall/protocol';
import { tool, type Tool, type Tools } from '@hardwall/sdk';
import { decodeWithPauses } from '@hardwall/sdk/remote';
import type { ResolvedPolicy } from '../../daemon/policy.js';
import { Serial } from '../../daemon/serial.js';
import { writeJson } from '../values.js';
import type { SchemaThreads } from './schema-threads.js';

const MAX_DEFINITION_BYTES = MIB;

/** Each tool's name, and its input's schema as JSON if it has one. */
export type Definitions = [name: string, schema: string | null][];
type Validation = { value: unknown } | { issues: { message: string }[] };

/** Reads the `tools` of a body that has been validated. */
export async function readDefinitions(tools: Record<string, { input?: object }>): Promise<Definitions> {
  await writeJson({ value: tools }, MAX_DEFINITION_BYTES).catch(() => {
    throw invalidOptions(`tools: they are over ${MAX_DEFINITION_BYTES} bytes of JSON. Give this run fewer.`);
  });
  return Object.entries(tools).map(([name, { input }]) => [name, input ? JSON.stringify(input) : null]);
}

/** Makes one identity's tools, and checks their arguments one at a time. */
export class ToolMaker {
  readonly #threads: SchemaThreads;
  readonly #policy: ResolvedPolicy;
  readonly #checks = new Serial();

  constructor(threads: SchemaThreads, policy: ResolvedPolicy) {
    this.#threads = threads;
    this.#policy = policy;
  }

  /** `ended` drops the checks that are still waiting. Without `live`, a call pauses a durable run. */
  make(definitions: Definitions, ended: AbortSignal, live?: Pick<Tool, 'needsApproval' | 'run'>): Tools {
    setMaxListeners(0, ended);
    const define = (schema: string | null): Tools[string] => {
      const validate = (value: unknown): Promise<Validation> => this.#inTurn(schema!, value, ended);
      const input =
        schema === null ? undefined : { '~standard': { version: 1, vendor: 'hardwall', validate } as const };
      return tool({ description: '', input, ...live } as { description: string });
    };
    return Object.fromEntries(definitions.map(([name, schema]) => [name, define(schema)]));
  }

  #inTurn(schema: string, value: unknown, ended: AbortSignal): Promise<Validation> {
    // A check that waits must not keep the argument of a run that has ended.
    const forget = (): void => void (value = undefined);
    ended.addEventListener('abort', forget);
    return this.#checks.run(async () => {
      ended.removeEventListener('abort', forget);
      return ended.aborted ? { issues: [{ message: 'the run has ended' }] } : this.#validate(schema, value);
    });
  }

  async #validate(schema: string, value: unknown): Promise<Validation> {
    const checked = await this.#threads.check({ schema, json: await writeJson({ value }, this.#policy.responseBytes) });
    if (!checked.ok) return { issues: [{ message: checked.reason }] };
    if (checked.text === undefined) return { value };
    const decoding = decodeInSlices({ text: checked.text }, { maxBytes: Infinity, subject: 'The argument' });
    return decodeWithPauses(decoding);
  }
}
