// What a client may ask for. The objects are strict, so nothing else, such as a seccomp profile, reaches the SDK.

import { replay, type ToolManifest } from '@hardwall/protocol';
import { schemas } from '@hardwall/sdk/remote';
import { z } from 'zod';
import { storeCall } from './store.js';

/** A tool, or a namespace of them, by its key. */
export type ToolNames = [key: string, members?: ToolNames][];

const toolNames: z.ZodType<ToolNames> = z.array(z.tuple([z.string(), z.lazy(() => toolNames).optional()]));

export const RUN_KEYS = [
  'trust',
  'modules',
  'node',
  'toJSON',
  'files',
  'outputs',
  'limits',
  'tenant',
  'freezeIntrinsics',
  'retainHandles',
] as const;
const PROGRAM_KEYS = ['command', 'args', 'language', 'code', 'env', 'cwd', 'files', 'outputs', 'stdin'] as const;
export const EXEC_KEYS = [
  ...PROGRAM_KEYS,
  'compileArgs',
  'unbuffered',
  'onlyChanged',
  'image',
  'limits',
  'compileLimits',
  'tenant',
] as const;
export const CELL_KEYS = ['image', 'env', 'files', 'outputs', 'limits'] as const;
export const WORKSPACE_KEYS = ['image', 'language', 'env', 'files', 'limits', 'from'] as const;
export const WARM_KEYS = ['image', 'language', 'limits', 'compileLimits'] as const;
export const FILE_METHODS = ['readFile', 'writeFile', 'list', 'stat', 'mkdir', 'symlink', 'remove'] as const;

export const namesOf = (manifest: ToolManifest): ToolNames =>
  manifest.map((node) => ('members' in node ? [node.keys[0]!, namesOf(node.members)] : [node.keys[0]!]));

function only<Key extends string>(schema: { shape: Record<Key, z.ZodType> }, keys: readonly Key[]): z.ZodType<object> {
  return z.strictObject(Object.fromEntries(keys.map((key) => [key, schema.shape[key]])));
}

const session = z.string().max(64);
/** The session belongs to the identity, and outlives the connection. */
const keep = z.boolean().optional();
const program = { options: only(schemas.runOptions, RUN_KEYS), tools: toolNames, fetch: z.boolean() };
const short = z.string().regex(/^[\w.:]{1,256}$/);
const network = z
  .strictObject({
    id: z.uuid(),
    certificate: z.string().max(4096),
    placeholders: z.record(short, short),
    direct: z.array(short).max(4),
  })
  .optional();
const command = { request: only(schemas.execRequest, EXEC_KEYS), tools: toolNames, live: z.boolean(), network };

export const operation = z.discriminatedUnion('op', [
  z.strictObject({
    op: z.literal('run'),
    context: session.optional(),
    code: z.string(),
    replay: replay.optional(),
    ...program,
  }),
  z.strictObject({ op: z.literal('context'), ...program, keep }),
  z.strictObject({
    op: z.literal('invoke'),
    execution: session,
    // A path, or the number that a function had in an earlier answer.
    target: z.union([z.string(), z.array(z.union([z.string(), z.number()])), z.int()]),
  }),
  z.strictObject({ op: z.literal('exec'), workspace: session.optional(), ...command }),
  z.strictObject({
    op: z.literal('spawn'),
    workspace: session,
    ...command,
    ...schemas.spawnRequest.pick({ tty: true, service: true }).shape,
  }),
  // Without bytes, it ends the input.
  z.strictObject({ op: z.literal('stdin'), request: z.int() }),
  z.strictObject({
    op: z.literal('steer'),
    request: z.int(),
    action: z.union([z.strictObject({ signal: schemas.signalName }), schemas.terminalSize]),
  }),
  z.strictObject({
    op: z.literal('cell'),
    workspace: session.optional(),
    code: z.string(),
    options: only(schemas.pythonOptions, CELL_KEYS),
    tools: toolNames,
    network,
  }),
  z.strictObject({
    op: z.literal('workspace'),
    options: only(schemas.workspaceOptions, WORKSPACE_KEYS),
    purpose: z.literal('interpreter').optional(),
    keep,
    // Each command brings its own network. This lets a daemon that allows none say so at once.
    network: z.boolean().optional(),
  }),
  z.strictObject({ op: z.literal('ports'), workspace: session }),
  // A `pack` stays open until it is cancelled. Each `pack-next` gives a piece of its archive, and then nothing.
  z.strictObject({ op: z.literal('pack'), workspace: session, path: z.string() }),
  z.strictObject({ op: z.literal('pack-next'), request: z.int() }),
  z.strictObject({ op: z.literal('snapshot'), workspace: session }),
  z.strictObject({ op: z.literal('fork'), workspace: session, keep }),
  z.strictObject({ op: z.literal('list-snapshots') }),
  z.strictObject({ op: z.literal('get-snapshot'), id: z.string() }),
  z.strictObject({ op: z.literal('delete-snapshot'), id: z.string() }),
  z.strictObject({ op: z.literal('find'), workspace: session }),
  z.strictObject({ op: z.literal('file'), workspace: session, method: z.enum(FILE_METHODS) }),
  z.strictObject({
    op: z.literal('warm'),
    target: z.union([z.enum(['isolate', 'container']), only(schemas.warmTarget, WARM_KEYS)]).optional(),
  }),
  z.strictObject({ op: z.literal('store'), call: storeCall }),
  z.strictObject({ op: z.literal('stats') }),
  z.strictObject({ op: z.literal('end'), session }),
  // Ends all that this connection started, and is answered when that is gone.
  z.strictObject({ op: z.literal('leave') }),
]);

export type Operation = z.infer<typeof operation>;
export type Op<Name extends Operation['op']> = Extract<Operation, { op: Name }>;

/** The answer to `workspace`, `fork` and `find`. */
export interface WorkspaceDescription {
  id: string;
  root: string;
  /** The most that `copyIn` may send. */
  copyBytes: number;
}
