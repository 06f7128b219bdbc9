import { MIB } from '@hardwall/protocol';
import { execSchemas, fetchOptionSchema, options, schemas } from '@hardwall/sdk/remote';
import { z } from 'zod';

const port = z.int().min(0).max(65_535);
const host = z.string().min(1);
const count = z.int().min(1);
/** A message becomes one string, and V8 has none longer than 512 MiB. */
const messageBytes = z
  .int()
  .min(4096)
  .max(384 * MIB);
export const identityName = z.string().min(1).max(256);
export const key = z.string().regex(/^[!-~]{1,1024}$/, 'expected a key of printable ASCII, with no spaces');
export const drainMs = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const { pool, docker, localMemoryMb, trust } = schemas.sandboxOptions.shape;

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
    limits: options({ ...execSchemas.execRequest.shape.limits.unwrap().shape, ...schemas.limits.shape }),
    images: z.array(execSchemas.execRequest.shape.image.unwrap()),
    fetch: fetchOptionSchema.refine((option) => typeof option !== 'function', 'expected a boolean or { allow }'),
    requestBytes: messageBytes,
    responseBytes: messageBytes,
    bufferBytes: z.int().min(MIB),
    concurrency: count,
    ratePerSecond: z.number().positive(),
    connections: count,
    sessions: z.int().min(0),
  }),
  drainMs,
  log: schemas.callback,
  pool,
  docker,
  images: execSchemas.commandOptions.shape.images,
  localMemoryMb,
});
