import { HardwallError } from '@hardwall/protocol/errors';
import { RUNNER_NODE_FLAGS } from '@hardwall/protocol/process';
import { workerNode } from '@hardwall/protocol/worker-node';
import type Docker from 'dockerode';
import type { Connection } from '../connect/connect.js';
import { reasonOf, request, statusOf } from '../connect/request.js';
import { archive, fingerprint } from './archive.js';
import { followJob } from './progress.js';
import { chooseRecipe, type Recipe } from './recipes.js';

const REPOSITORY = 'hardwall-runner';

/**
 * The only folder in the runner image. Node is started through the dynamic loader in this folder, so the folder also
 * works when it is mounted into any other image.
 */
export const RUNNER_ROOT = '/hardwall';
export const NODE_COMMAND: readonly string[] = [
  `${RUNNER_ROOT}/lib/ld.so`,
  '--library-path',
  `${RUNNER_ROOT}/lib`,
  `${RUNNER_ROOT}/bin/node`,
  ...RUNNER_NODE_FLAGS,
];
export const RUNNER_COMMAND: readonly string[] = [...NODE_COMMAND, `${RUNNER_ROOT}/runner/main.cjs`];

export async function hasImage(docker: Docker, name: string, signal?: AbortSignal): Promise<boolean> {
  try {
    await request((abortSignal) => docker.getImage(name).inspect({ abortSignal } as object), { signal });
    return true;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

async function build(docker: Docker, { entries, base }: Recipe, tag: string, signal?: AbortSignal): Promise<void> {
  const tar = archive(entries);
  const begin = (abortSignal: AbortSignal): Promise<NodeJS.ReadableStream> =>
    base === undefined
      ? docker.importImage(tar, { repo: REPOSITORY, tag, abortSignal })
      : docker.buildImage(tar, {
          t: `${REPOSITORY}:${tag}`,
          buildargs: { NODE_IMAGE: base },
          networkmode: 'none',
          forcerm: true,
          abortSignal,
        });
  try {
    await followJob('building the runner image', begin, signal);
  } catch (cause) {
    signal?.throwIfAborted();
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

/**
 * Returns the runner image's name, and builds the image if it is missing. No lock is needed, because concurrent builds
 * produce the same image.
 */
export async function ensureRunnerImage(
  { docker, architecture }: Connection,
  { packageRoot, pull, signal }: { packageRoot: string; pull?: boolean; signal?: AbortSignal },
): Promise<string> {
  const recipe = await chooseRecipe(packageRoot, architecture, signal).catch((cause: Error & { stderr?: string }) => {
    if (cause instanceof HardwallError) throw cause;
    const why = `the runner image's files could not be gathered: ${cause.stderr?.trim() || cause.message}`;
    throw new HardwallError(
      'RUNNER_UNAVAILABLE',
      `${why}\nReinstall hardwall on Node 24 or 26, or set HARDWALL_NODE_IMAGE to an image that has one.`,
      { cause },
    );
  });
  const tag = await fingerprint(recipe.entries, recipe.base ?? `v${(await workerNode()).versions.node}`);
  const image = `${REPOSITORY}:${tag}`;
  if (await hasImage(docker, image, signal)) return image;
  if (recipe.base && pull === false && !(await hasImage(docker, recipe.base, signal))) {
    throw new HardwallError(
      'IMAGE_MISSING',
      `the runner image takes Node from ${recipe.base}, and \`docker.pull\` is off. Run \`docker pull ${recipe.base}\`.`,
    );
  }
  await build(docker, recipe, tag, signal);
  return image;
}
