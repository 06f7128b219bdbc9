// Implements `hardwall image build`: makes an image with the requested languages and libraries.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import { HardwallError } from '@hardwall/protocol/errors';
import { reasonOf, request } from '../connect/request.js';
import { Engine, type EngineOptions } from '../engine.js';
import type { ReadyEngine } from '../ready.js';
import { archive } from '../image/archive.js';
import { findImage } from '../image/inspect.js';
import { followJob } from '../image/progress.js';
import { bootstrap, debianRelease } from './bootstrap.js';
import { dockerfile, type ImagePlan, type ImageRequest, planImage } from './dockerfile.js';
import { ensureImage } from './images.js';
import { presetFor } from '@hardwall/protocol/command-presets';

export interface BuildRequest extends ImageRequest {
  /** The network that the build steps use, as in `docker build --network`. */
  network?: string | undefined;
  /** A folder in which to keep bootstrapped tarballs, so that other engines can import them without rebuilding. */
  cache?: string | undefined;
}

const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

async function runImageJob(title: string, engine: ReadyEngine, begin: Parameters<typeof followJob>[1]): Promise<void> {
  await followJob(title, begin, engine.signal).catch((cause: unknown) => {
    throw new HardwallError('IMAGE_MISSING', `${title} failed: ${reasonOf(cause)}`, { cause });
  });
}

/** Imports a bootstrapped Debian system as an image, unless the engine already has it. Returns the image's name. */
async function importDebian(engine: ReadyEngine, packages: string[], cache: string | undefined): Promise<string> {
  if (engine.architecture !== process.arch.replace('x64', 'amd64')) {
    const why = `--bootstrap makes a system for this machine (${process.arch}), and the engine runs on ${engine.architecture}.`;
    throw new HardwallError('INVALID_OPTIONS', `${why} Build without it, or on the engine's machine.`);
  }
  const [repo, tag] = ['hardwall-debian', digest([(await debianRelease()).suite, process.arch, packages])];
  const image = `${repo}:${tag}`;
  if (await findImage(engine, image)) return image;
  const folder = cache ?? (await mkdtemp(join(tmpdir(), 'hardwall-')));
  try {
    const tarball = join(folder, `${repo}-${tag}.tar`);
    if (!existsSync(tarball)) await bootstrap(packages, tarball, engine.signal);
    await runImageJob(`importing ${image}`, engine, (abortSignal) =>
      engine.docker.importImage(createReadStream(tarball, { highWaterMark: 1 << 20 }), { repo, tag, abortSignal }),
    );
    return image;
  } finally {
    if (cache === undefined) await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Returns the Dockerfile steps that add Node. A bootstrapped build has no registry, so it copies Node from the runner
 * image, along with those of Node's libraries that Debian does not supply.
 */
function nodeSteps({ base, node }: ImagePlan, { runnerImage }: ReadyEngine): string[] {
  if (!node) return [];
  if (base !== undefined) return [`COPY --from=${presetFor('javascript').image} /usr/local/bin/node /usr/local/bin/`];
  return [
    `COPY --from=${runnerImage} ${RUNNER_MOUNT}/bin/node /usr/local/bin/`,
    `COPY --from=${runnerImage} ${RUNNER_MOUNT}/lib/ /usr/local/lib/`,
    'RUN cd /usr/local/lib && rm -f ld.so libc.so* libdl.so* libm.so* libpthread.so* librt.so* && ldconfig && node --version',
  ];
}

async function buildFromPlan(engine: ReadyEngine, plan: ImagePlan, { cache, network }: BuildRequest): Promise<string> {
  if (plan.base) {
    // A build would pull these by itself, but without the user's login.
    await ensureImage(engine, plan.base, true);
    if (plan.node) await ensureImage(engine, presetFor('javascript').image, true);
  }
  const from = plan.base ?? (await importDebian(engine, plan.apt, cache));
  const copies = nodeSteps(plan, engine);
  if (!plan.base && copies.length + plan.pip.length + plan.precompile.length === 0) return from;

  const text = dockerfile(from, { ...plan, apt: plan.base ? plan.apt : [] }, copies);
  const image = `hardwall-${plan.presets.map(({ name }) => name).join('-')}:${digest(text)}`;
  const context = archive([{ name: 'Dockerfile', mode: 0o644, content: Buffer.from(text) }]);
  await runImageJob(`building ${image}`, engine, (abortSignal) =>
    engine.docker.buildImage(context, {
      t: image,
      forcerm: true,
      ...(network && { networkmode: network }),
      abortSignal,
    }),
  );
  return image;
}

/** Builds an image for these languages and libraries, and returns its name. Equal requests get the same name. */
export async function buildImage(
  options: EngineOptions,
  buildRequest: BuildRequest,
  signal: AbortSignal,
): Promise<string> {
  // Planning comes first, so that a mistake in the request is reported before a missing engine is.
  const plan = planImage(buildRequest);
  const engine = new Engine(options);
  if (signal.aborted) void engine.close();
  signal.addEventListener('abort', () => void engine.close());
  const build = async (ready: ReadyEngine): Promise<string> => {
    const image = await buildFromPlan(ready, plan, buildRequest);
    if (plan.alias) {
      const [repo, tag] = plan.alias.split(':');
      await request((abortSignal) => ready.docker.getImage(image).tag({ repo: repo!, tag, abortSignal }));
    }
    return image;
  };
  return engine.use(build).finally(() => engine.close());
}
