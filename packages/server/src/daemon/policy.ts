import { invalidOptions, MIB } from '@hardwall/protocol';
import { PRESETS } from '@hardwall/protocol/command-presets';
import type { ExecDefaults, ExecLimits, Limits, RunOptions, Trust, WorkspaceOptions } from '@hardwall/sdk';
import { defined, effectiveLimits, type CellRequest, type WorkspacePurpose } from '@hardwall/sdk/remote';
import type { Policy } from './types.js';

type Ceilings = Limits & ExecLimits;
type Given = Partial<Record<keyof Ceilings, number | undefined>>;
export type CappedRun = { options: RunOptions; limits: Limits };
export type ResolvedPolicy = { [K in Exclude<keyof Policy, 'limits'>]-?: NonNullable<Policy[K]> } & {
  limits: Ceilings;
};

const HOUR_MS = 3_600_000;
const CEILINGS: Ceilings = {
  timeoutMs: 600_000,
  cpuMs: 2_400_000,
  memoryMb: 2048,
  sourceBytes: 4 * MIB,
  payloadBytes: 32 * MIB,
  logBytes: 4 * MIB,
  toolCalls: 100_000,
  approvalMs: HOUR_MS,
  idleMs: HOUR_MS,
  cpus: 4,
  pids: 1024,
  diskMb: 2048,
  outputBytes: 4 * MIB,
  transferBytes: 64 * MIB,
};
export const POLICY_DEFAULTS = {
  fetch: false,
  network: true,
  services: false,
  packages: [],
  requestBytes: 72 * MIB,
  requestItems: 50_000,
  responseBytes: 72 * MIB,
  bufferBytes: 256 * MIB,
  concurrency: 1000,
  ratePerSecond: 2000,
  connections: 256,
  sessions: 64,
  extraWorkers: 4,
  storeBytes: 256 * MIB,
  journalBytes: 128 * MIB,
  snapshotBytes: 4096 * MIB,
  runExpiryMs: 30 * 24 * HOUR_MS,
  runHoldMs: 30_000,
  answerKeepMs: HOUR_MS,
};

export function resolvePolicy(
  policy: Policy,
  trust: Trust,
  languageImages: Record<string, string> = {},
): ResolvedPolicy {
  const images = [...PRESETS.map(({ image }) => image), ...Object.values(languageImages), ...(policy.images ?? [])];
  const limits = { ...CEILINGS, ...defined(policy.limits) };
  return { ...POLICY_DEFAULTS, ...defined(policy), trust, limits, images } as ResolvedPolicy;
}

/** Refuses what was asked above a ceiling, and lowers the defaults that are above one. */
function capped(ceilings: Ceilings, name: string, given: Given | undefined, resolve: (given: Given) => Given): Given {
  const limits = defined(given);
  const over = (values: Given): (keyof Ceilings)[] =>
    (Object.keys(values) as (keyof Ceilings)[]).filter((key) => values[key]! > (ceilings[key] ?? Infinity));
  const [key] = over(limits);
  if (key) {
    throw invalidOptions(
      `${name}.${key} is ${limits[key]}, and this daemon allows at most ${ceilings[key]}. ` +
        `Ask for less, or ask its operator to raise policy.limits.${key}.`,
    );
  }
  // Defaults are lowered one at a time, and cpuMs last, since its default follows from the others.
  for (let keys; (keys = over(resolve(limits))).length > 0;) {
    const next = keys.find((other) => other !== 'cpuMs') ?? 'cpuMs';
    limits[next] = ceilings[next];
  }
  return limits;
}

function checkImage({ images }: ResolvedPolicy, image: string | undefined): void {
  if (image === undefined || images.includes(image)) return;
  throw invalidOptions(
    `this daemon does not allow the image ${JSON.stringify(image)}. It allows ${[...new Set(images)].join(', ')}; ` +
      'its operator can add to policy.images.',
  );
}

export function capRun(policy: ResolvedPolicy, options: RunOptions): CappedRun {
  const limits = capped(policy.limits, 'limits', options.limits, effectiveLimits.run);
  const trust = policy.trust === 'untrusted' ? policy.trust : options.trust;
  return { options: { ...options, trust, limits }, limits: effectiveLimits.run(limits) };
}

/** `inherited` holds the limits of the command's workspace, which have been capped. */
export function capCommand<T extends ExecDefaults>(
  policy: ResolvedPolicy,
  request: T,
  inherited: Given = {},
): { request: T; timeoutMs: number } {
  checkImage(policy, request.image);
  const resolve = (own: Given, compileLimits?: Given): ReturnType<typeof effectiveLimits.command> =>
    effectiveLimits.command({ limits: { ...inherited, ...own }, compileLimits });
  const limits = capped(policy.limits, 'limits', request.limits, (given) => resolve(given).run);
  // In a workspace a compiler has the workspace's memory and processes.
  const shared = 'pids' in inherited ? { memoryMb: inherited.memoryMb, pids: inherited.pids } : {};
  const compileLimits = capped(
    policy.limits,
    'compileLimits',
    request.compileLimits,
    (given) => resolve(limits, { ...shared, ...given }).compile,
  );
  return { request: { ...request, limits, compileLimits }, timeoutMs: resolve(limits).run.timeoutMs };
}

export function capCell(
  policy: ResolvedPolicy,
  request: CellRequest,
  { cpus }: Given = {},
): { request: CellRequest; timeoutMs: number } {
  checkImage(policy, request.image);
  const limits = capped(policy.limits, 'limits', request.limits, (given) => effectiveLimits.cell({ cpus, ...given }));
  return { request: { ...request, limits }, timeoutMs: effectiveLimits.cell(limits).timeoutMs };
}

export function capWorkspace(
  policy: ResolvedPolicy,
  options: WorkspaceOptions,
  purpose?: WorkspacePurpose,
): WorkspaceOptions {
  checkImage(policy, options.image);
  return {
    ...options,
    limits: capped(policy.limits, 'limits', options.limits, (given) => effectiveLimits.workspace(given, purpose)),
  };
}
