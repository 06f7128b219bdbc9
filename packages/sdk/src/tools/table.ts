import type { ToolManifest, ToolNode } from '@hardwall/protocol/manifest';
import type { Verdict } from './reason.js';
import { validate, type Schema } from './schema.js';
import type { ExternalTool, Tool, ToolContext, Tools } from './tool.js';
import { readTools, type Branch, type Leaf } from './tree.js';

/** An adapter's `needsApproval` gives a reason under this key to refuse a call, whatever anyone would answer. */
export const REFUSAL = Symbol.for('hardwall.refusal');
type Refusal = { [REFUSAL]?: string } | undefined;

export interface ToolEntry {
  name: string;
  /** Validates the guest's arguments. What it gives is what `approve` is shown and `invoke` takes. */
  prepare(args: unknown[]): Promise<{ args: unknown[]; needsApproval: boolean; refusal?: string | undefined }>;
  /** It is absent for a tool with no `run`. */
  invoke: ((args: unknown[], context: ToolContext) => Promise<unknown>) | undefined;
  /** Validates a result, and gives what the guest is to get. */
  checkOutput(output: unknown): Promise<unknown>;
  readOnly: boolean;
}

export interface ToolTable {
  /** By dotted name as written, such as `crm.get-user`. */
  entries: ReadonlyMap<string, ToolEntry>;
  manifest: ToolManifest;
}

/** The guest's argument does not match the tool's `input`. The tool has not run. */
export class ToolInputError extends TypeError {
  override readonly name = 'ToolInputError';
}

/** What the tool returned does not match its `output`. The tool has run. */
export class ToolOutputError extends TypeError {
  override readonly name = 'ToolOutputError';
}

async function validateInput(schema: Schema, input: unknown): Promise<Verdict> {
  const verdict = await validate(schema, input);
  if (verdict.ok || input !== undefined) return verdict;
  const empty = await validate(schema, {});
  return empty.ok ? empty : { ok: false, reason: `none was given, and {} does not do: ${empty.reason}` };
}

function definedEntry(name: string, tool: Tool | ExternalTool): ToolEntry {
  async function checkOutput(output: unknown): Promise<unknown> {
    if (!tool.output) return output;
    const verdict = await validate(tool.output, output);
    if (!verdict.ok) throw new ToolOutputError(`${name} ran, but its result is invalid: ${verdict.reason}`);
    return verdict.value;
  }
  return {
    name,
    readOnly: tool.readOnly ?? false,
    checkOutput,
    // Further arguments are ignored, as JavaScript does, so that `ids.map(getUser)` works.
    async prepare([input]) {
      if (tool.input) {
        const verdict = await validateInput(tool.input, input);
        if (!verdict.ok) throw new ToolInputError(`Invalid argument for ${name}: ${verdict.reason}`);
        input = verdict.value;
      }
      const { needsApproval = false } = tool;
      const answer = typeof needsApproval === 'function' ? await needsApproval(input) : needsApproval;
      return { args: [input], needsApproval: answer !== false, refusal: (answer as unknown as Refusal)?.[REFUSAL] };
    },
    invoke: tool.run && (async ([input], context) => checkOutput(await tool.run!(input, context))),
  };
}

function entryFor({ name, target, namespace }: Leaf): ToolEntry {
  if (typeof target !== 'function') return definedEntry(name, target);
  return {
    name,
    readOnly: false,
    checkOutput: async (output) => output,
    prepare: async (args) => ({ args, needsApproval: false }),
    invoke: async (args) => Reflect.apply(target, namespace, args),
  };
}

/** `reserved` holds the globals that a top-level name may not hide. */
export function buildToolTable(tools: Tools | undefined, reserved: ReadonlySet<string>): ToolTable {
  const entries = new Map<string, ToolEntry>();

  function node(branch: Branch): ToolNode {
    const keys = branch.key === branch.identifier ? [branch.key] : [branch.key, branch.identifier];
    if ('members' in branch) return { keys, members: branch.members.map(node) };
    entries.set(branch.name, entryFor(branch));
    return { keys, name: branch.name };
  }

  return { entries, manifest: tools === undefined ? [] : readTools(tools, reserved).map(node) };
}
