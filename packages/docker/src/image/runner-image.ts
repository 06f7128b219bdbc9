import { HardwallError } from '@hardwall/protocol/errors';
import { workerNode } from '@hardwall/protocol/worker-node';
import type { Connection } from '../connect/connect.js';
import { reasonOf } from '../connect/request.js';
import { archive, fingerprint } from './archive.js';
import { findImage, type ImageStore, requireNative } from './inspect.js';
import { followJob } from './progress.js';
import { pullImage } from './pull.js';
import { chooseRecipe, type Recipe } from './recipes.js';

export const REPOSITORY = 'hardwall-runner';
/** By this label, `hardwall prune` knows a runner image that has lost its tag. images/runner/Dockerfile sets it too. */
export const IMAGE_LABEL = 'hardwall.image';

/** A build would pull its base by itself, but without the user's login. */
async function ensureBase(store: ImageStore, base: string): Promise<void> {
  if (!(await findImage(store, base))) await pullImage(store.docker, base, store.signal);
  const details = await findImage(store, base);
  if (details) requireNative(store, base, details);
}

async function build(store: ImageStore, { entries, base }: Recipe, tag: string): Promise<void> {
  const { docker, signal } = store;
  const tar = archive(entries);
  const begin = (abortSignal: AbortSignal): Promise<NodeJS.ReadableStream> =>
    base === undefined
      ? docker.importImage(tar, { repo: REPOSITORY, tag, changes: `LABEL ${IMAGE_LABEL}=runner`, abortSignal })
      : docker.buildImage(tar, {
          t: `${REPOSITORY}:${tag}`,
          buildargs: { NODE_IMAGE: base },
          networkmode: 'none',
          forcerm: true,
          abortSignal,
        });
  try {
    if (base) await ensureBase(store, base);
    await followJob('building the runner image', begin, signal);
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof HardwallError) throw cause;
    const advice = base
      ? `Check that \`docker pull ${base}\` works, or set HARDWALL_NODE_IMAGE to an image with Node 24 or later.`
      : 'Check that the engine is running and has 200 MB of disk to spare.';
    throw new HardwallError('IMAGE_MISSING', `the runner image could not be built: ${reasonOf(cause)}\n${advice}`, {
      retryable: true,
      cause,
    });
  } finally {
    tar.destroy();
  }
}

/** Says how to make this installation's runner image for an engine, and what its tag is. */
export async function planRunnerImage(
  packageRoot: string,
  { architecture, signal }: ImageStore,
): Promise<{ recipe: Recipe; tag: string }> {
  const recipe = await chooseRecipe(packageRoot, architecture, signal).catch((cause: Error & { stderr?: string }) => {
    if (cause instanceof HardwallError) throw cause;
    const why = `the runner image's files could not be gathered: ${cause.stderr?.trim() || cause.message}`;
    throw new HardwallError(
      'RUNNER_UNAVAILABLE',
      `${why}\nReinstall hardwall on Node 24 or 26, or set HARDWALL_NODE_IMAGE to an image that has one.`,
      { cause },
    );
  });
  return { recipe, tag: await fingerprint(recipe.entries, recipe.base ?? `v${(await workerNode()).versions.node}`) };
}

/**
 * Returns the runner image's name, and builds the image if it is missing. No lock is needed, because concurrent builds
 * produce the same image.
 */
export async function ensureRunnerImage(
  connection: Connection,
  { packageRoot, pull, signal }: { packageRoot: string; pull?: boolean; signal?: AbortSignal },
): Promise<string> {
  const store = { ...connection, signal };
  const { recipe, tag } = await planRunnerImage(packageRoot, store);
  const image = `${REPOSITORY}:${tag}`;
  if (await findImage(store, image)) return image;
  if (recipe.base && pull === false && !(await findImage(store, recipe.base))) {
    throw new HardwallError(
      'IMAGE_MISSING',
      `the runner image takes Node from ${recipe.base}, and \`docker.pull\` is off. Run \`docker pull ${recipe.base}\`.`,
    );
  }
  await build(store, recipe, tag);
  return image;
}
