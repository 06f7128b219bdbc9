import { MIB } from '@hardwall/protocol';
import { schemas } from '@hardwall/sdk/remote';
import { z } from 'zod';

const { integer, options } = schemas;
const port = integer(0, 65_535);
const host = z.string().min(1);
const count = z.int().min(1);
/** A message becomes one string, and V8 has none longer than 512 MiB. */
const messageBytes = integer(4096, 384 * MIB);
export const identityName = z.string().min(1).max(256);
export const key = z.string().regex(/^[!-~]{1,1024}$/, 'expected a key of printable ASCII, with no spaces');
const drainTime = integer(0, 2 ** 31 - 1);
const originList = schemas.fetchOptionSchema.refine(
  (option) => typeof option !== 'function',
  'expected a boolean or { allow }',
);
const { pool, docker, kubernetes, localMemoryMb, requireSeal, trust } = schemas.sandboxOptions.shape;

export const closeOptions = options({ drainMs: drainTime });
export const serveOptions = options({
  port,
  host,
  adminPort: port,
  adminHost: host,
  apiKey: key,
  keys: z.record(identityName, z.union([key, z.array(key)])),
  onConnection: schemas.callback,
  policy: options({
    trust,
    limits: options({ ...schemas.execRequest.shape.limits.unwrap().shape, ...schemas.limits.shape }),
    images: z.array(schemas.execRequest.shape.image.unwrap()),
    fetch: originList,
    network: originList,
    services: z.boolean(),
    packages: z.array(schemas.packageName),
    requestBytes: messageBytes,
    responseBytes: messageBytes,
    bufferBytes: z.int().min(MIB),
    concurrency: count,
    ratePerSecond: z.number().positive(),
    connections: count,
    sessions: z.int().min(0),
    requestItems: z.int().min(100),
    extraWorkers: z.int().min(0).max(1024),
    storeBytes: z.int().min(0),
    journalBytes: integer(1, 1024 * MIB),
    snapshotBytes: z.int().min(0),
    runExpiryMs: count,
    runHoldMs: count,
    answerKeepMs: integer(1, 2 ** 31 - 1),
  }),
  drainMs: drainTime,
  log: schemas.callback,
  store: schemas.storeOption,
  pool,
  docker,
  kubernetes,
  images: schemas.commandOptions.shape.images,
  localMemoryMb,
  requireSeal,
});
