import { HardwallError } from '@hardwall/protocol/errors';
import type Docker from 'dockerode';
import { reasonOf } from '../connect/request.js';
import type { ReadyEngine } from '../ready.js';
import { findImage, requireNative } from '../image/inspect.js';
import { pullImage } from '../image/pull.js';
import { type Preset, PRESETS } from '@hardwall/protocol/command-presets';

const pulls = new WeakMap<ReadyEngine, Map<string, Promise<void>>>();

const presetOfImage = (image: string): Preset | undefined => PRESETS.find((preset) => preset.image === image);

function imageMissingError(image: string, why: string, cause?: unknown): HardwallError {
  const preset = presetOfImage(image);
  const alternative = preset
    ? `, or make one for the \`images\` option with \`hardwall image build ${preset.name} --bootstrap\``
    : '';
  return new HardwallError(
    'IMAGE_MISSING',
    `the engine has no image ${image}, and ${why}\nRun \`docker pull ${image}\`${alternative}.`,
    {
      retryable: cause !== undefined,
      cause,
    },
  );
}

/** Pulls an image. Callers that ask for the same image at the same time share one pull. */
function pullOnce(engine: ReadyEngine, image: string): Promise<void> {
  const running = pulls.get(engine) ?? new Map<string, Promise<void>>();
  pulls.set(engine, running);
  const pull =
    running.get(image) ??
    pullImage(engine.docker, image, engine.signal)
      .catch((cause: unknown) => {
        throw imageMissingError(image, `it could not be pulled: ${reasonOf(cause)}`, cause);
      })
      .finally(() => running.delete(image));
  running.set(image, pull);
  return pull;
}

/**
 * Returns an image's details, after pulling it if that is needed and allowed. When `pull` is unset, only a preset's
 * image is pulled, because any other name may have been chosen by a model.
 */
export async function ensureImage(
  engine: ReadyEngine,
  image: string,
  pull: boolean | undefined,
): Promise<Docker.ImageInspectInfo> {
  const present = await findImage(engine, image);
  if (present) {
    requireNative(engine, image, present);
    return present;
  }
  const preset = presetOfImage(image);
  if (preset?.builtLocally) {
    throw new HardwallError(
      'IMAGE_MISSING',
      `${preset.name} has no official image, so none is pulled.\nRun \`hardwall image build ${preset.name}\` once, to make ${image} from Debian's.`,
    );
  }
  if (pull === false) throw imageMissingError(image, '`docker.pull` is off.');
  if (!pull && !preset) {
    throw imageMissingError(image, "only a preset's image is pulled unless `docker.pull` is true.");
  }
  await pullOnce(engine, image);
  return ensureImage(engine, image, false);
}
